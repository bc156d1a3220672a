<Legislation xmlns="http://www.legislation.gov.uk/namespaces/legislation" IdURI="http://www.legislation.gov.uk/id/uksi/2031/7">
<Metadata><title>The Hives Regulations 2031</title><language>en</language><DocumentStatus Value="revised"/><valid>2032-01-01</valid>
<UnappliedEffect RequiresApplied="true"/><UnappliedEffect RequiresApplied="false"/></Metadata>
<Secondary><Body><P1group><Title>Levy</Title>
<P1 id="regulation-1"><Pnumber>1</Pnumber><P1para>
<Text>A keeper shall pay<Addition CommentaryRef="c1">each year</Addition> the levy under the <Citation URI="http://www.legislation.gov.uk/id/ukpga/2030/1">Bees Act 2030</Citation><FootnoteRef Ref="f1"/>, which is—</Text>
<Formula><math><mfrac><mi>H</mi><mrow><mn>2</mn><mo>+</mo><msqrt><mi>Q</mi></msqrt></mrow></mfrac></math></Formula>
<OrderedList Type="roman"><ListItem><Para><Text>in spring,<Character Name="EmSpace"/>or</Text>
</Para></ListItem><ListItem><Para><Text>in autumn.</Text>
</Para></ListItem></OrderedList>
</P1para></P1>
</P1group><P1group Status="Repealed"><Title>. . . . . . . . . . . . . . . . </Title>
<P1 id="regulation-2"><Pnumber><CommentaryRef Ref="c1"/>2</Pnumber><P1para><Text>. . . . . . . . . . . . . . . . </Text>
</P1para></P1>
</P1group>
<SignedSection><Text>A. Name</Text>
</SignedSection></Body>
<Schedules><Schedule><Number>FIRST SCHEDULE</Number>
<Title>Forms</Title>
<Reference>Regulation 1</Reference><ScheduleBody>
<Part><Number>PART 1</Number>
<P1group><Title>Spring</Title>
<P1><Pnumber>1</Pnumber><P1para><Text>The form is this—</Text>
<IncludedDocument ResourceRef="r1"/></P1para></P1>
</P1group></Part>
<Part><Number>PART 2</Number>
<P1><Pnumber>1</Pnumber><P1para><Text>No form is needed in autumn.</Text>
</P1para></P1>
</Part></ScheduleBody></Schedule></Schedules>
<ExplanatoryNotes><Text>This note is not part of the Regulations.</Text>
</ExplanatoryNotes></Secondary>
<Commentaries><Commentary id="c1" Type="F"><Para><Text>By <Citation Year="2032" Number="3">The Hives (Amendment) Regulations 2032 (S.I. 2032/3)</Citation></Text>
</Para></Commentary></Commentaries>
<Resources><Resource id="r1"><InternalVersion><XMLcontent><Text>I keep these hives.</Text>
</XMLcontent></InternalVersion></Resource></Resources></Legislation>
