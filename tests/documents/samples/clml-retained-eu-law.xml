<Legislation xmlns="http://www.legislation.gov.uk/namespaces/legislation" IdURI="http://www.legislation.gov.uk/id/eur/2031/42"><Metadata><title>Regulation (EU) 2031/42 on kites</title></Metadata>
<EURetained><EUPrelims><EUPreamble><Division><Number>(1)</Number>
<P><Text>Kites are flown widely.</Text>
</P>
</Division></EUPreamble></EUPrelims>
<EUBody><EUChapter><Number>CHAPTER I</Number>
<Title>Flying</Title>
<P1group><Title>Height</Title>
<P1><Pnumber>Article 1</Pnumber><P1para><P2><Pnumber>1.</Pnumber><P2para><Text>Owners shall fly kites below 60 metres.</Text>
</P2para></P2>
</P1para></P1>
</P1group></EUChapter></EUBody>
<Schedules><Schedule><Number>ANNEX I</Number>
<Division><Number>1.</Number>
<P><Text>Silk.</Text>
</P>
<Division><Number>1.1.</Number>
<P><Text>Raw silk.</Text>
</P>
</Division></Division></Schedule></Schedules></EURetained></Legislation>
