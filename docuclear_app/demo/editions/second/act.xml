<?xml version="1.0" encoding="UTF-8"?>
<!-- A fictional act, written for the demo. -->
<Legislation xmlns="http://www.legislation.gov.uk/namespaces/legislation" xml:lang="en">
  <ukm:Metadata xmlns:ukm="http://www.legislation.gov.uk/namespaces/metadata"
      xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dct="http://purl.org/dc/terms/">
    <dc:title>Courier Robots Act 2025 (fictional)</dc:title>
    <dct:valid>2026-04-06</dct:valid>
  </ukm:Metadata>
  <Primary><Body>
    <P1group>
      <Title>Meaning of terms</Title>
      <P1><Pnumber>1</Pnumber><P1para>
        <P2><Pnumber>1</Pnumber><P2para>
          <Text>“Courier robot” means a machine that carries goods along a footway without a person on board.</Text>
        </P2para></P2>
        <P2><Pnumber>2</Pnumber><P2para>
          <Text>“Operator” means a person who sends a courier robot onto a footway in the course of a business.</Text>
        </P2para></P2>
        <P2><Pnumber>3</Pnumber><P2para>
          <Text>“Registrar” means the Registrar of Courier Robots.</Text>
        </P2para></P2>
      </P1para></P1>
    </P1group>
    <P1group>
      <Title>Registration</Title>
      <P1><Pnumber>2</Pnumber><P1para>
        <P2><Pnumber>1</Pnumber><P2para>
          <Text>An operator must register each courier robot with the Registrar before its first journey.</Text>
        </P2para></P2>
        <P2><Pnumber>2</Pnumber><P2para>
          <Text>An application for registration must state—</Text>
          <P3><Pnumber>a</Pnumber><P3para><Text>the weight of the robot when fully laden,</Text></P3para></P3>
          <P3><Pnumber>b</Pnumber><P3para><Text>its greatest speed, and</Text></P3para></P3>
          <P3><Pnumber>c</Pnumber><P3para><Text>an address at which the operator can be reached.</Text></P3para></P3>
        </P2para></P2>
      </P1para></P1>
    </P1group>
    <P1group>
      <Title>Reporting collisions</Title>
      <P1><Pnumber>3</Pnumber><P1para>
        <P2><Pnumber>1</Pnumber><P2para>
          <Text>If a courier robot injures a person, the operator must notify the Registrar within 24 hours.</Text>
        </P2para></P2>
        <P2><Pnumber>2</Pnumber><P2para>
          <Text>The operator must give the injured person a copy of the notice under subsection (1).</Text>
        </P2para></P2>
      </P1para></P1>
    </P1group>
    <P1group>
      <Title>Camera recordings</Title>
      <P1><Pnumber>3A</Pnumber><P1para>
        <P2><Pnumber>1</Pnumber><P2para>
          <Text>An operator must erase a recording made by a courier robot within 30 days.</Text>
        </P2para></P2>
        <P2><Pnumber>2</Pnumber><P2para>
          <Text>Subsection (1) does not apply to a recording of a collision notified under section 3.</Text>
        </P2para></P2>
      </P1para></P1>
    </P1group>
    <P1group>
      <Title>Small operators</Title>
      <P1><Pnumber>4</Pnumber><P1para>
        <P2><Pnumber>1</Pnumber><P2para>
          <Text>The Registrar must publish a guide for operators with fewer than five courier robots.</Text>
        </P2para></P2>
        <P2><Pnumber>2</Pnumber><P2para>
          <Text>. . . . . . . . . . . . . . . .</Text>
        </P2para></P2>
      </P1para></P1>
    </P1group>
    <P1group>
      <Title>Penalties</Title>
      <P1><Pnumber>5</Pnumber><P1para>
        <P2><Pnumber>1</Pnumber><P2para>
          <Text>The Registrar may impose a penalty of up to £25,000 on an operator who contravenes section 2 or 3.</Text>
        </P2para></P2>
        <P2><Pnumber>2</Pnumber><P2para>
          <Text>Before imposing a penalty, the Registrar must hear the operator’s case.</Text>
        </P2para></P2>
      </P1para></P1>
    </P1group>
  </Body></Primary>
</Legislation>
