<ACT><BIB.INSTANCE><DOCUMENT.REF><YEAR>2031</YEAR></DOCUMENT.REF><LG.DOC>EN</LG.DOC></BIB.INSTANCE>
<TITLE><TI><P>REGULATION (EU) 2031/42 OF THE COUNCIL</P>
</TI><STI><P>on kites</P>
</STI></TITLE>
<ENACTING.TERMS><P>Whereas:</P>
<CONSID><NP><NO.P>(1)</NO.P><TXT>Kites are flown across the Union, and their owners should know the rules.</TXT></NP>
</CONSID><CONSID><NP><NO.P>(2)</NO.P><TXT>Directive 2029/5/EU<NOTE NOTE.ID="E0001"><P>OJ L 1, 2.1.2029, p. 1.</P>
</NOTE> does not cover tails.</TXT></NP>
</CONSID><P>HAVE ADOPTED THIS REGULATION:</P>
<DIVISION><TITLE><TI><P>CHAPTER I</P>
</TI><STI><P>GENERAL PROVISIONS</P>
</STI></TITLE>
</DIVISION><ARTICLE><TI.ART>Article 1</TI.ART>
<STI.ART>Definitions</STI.ART>
<P>For the purposes of this Regulation, the following definitions apply:</P>
<LIST><ITEM><NP><NO.P>(1)</NO.P><TXT>‘kite’ means a tethered craft that is held up by the wind;</TXT></NP>
</ITEM></LIST><LIST><ITEM><NP><NO.P>(2)</NO.P><TXT>‘owner’ means a person who keeps a kite.</TXT></NP>
</ITEM></LIST></ARTICLE>
<DIVISION><TITLE><TI><P>CHAPTER II</P>
</TI><STI><P>FLYING</P>
</STI></TITLE>
</DIVISION><ARTICLE><TI.ART>Article 2</TI.ART>
<STI.ART>Duties of owners</STI.ART>
<PARAG><NO.PARAG>1.</NO.PARAG><ALINEA><P>Where the wind exceeds 20 knots, owners shall:</P>
<LIST><ITEM><NP><NO.P>(a)</NO.P><TXT>fly the kite:</TXT><LIST><ITEM><NP><NO.P>(i)</NO.P><TXT>below 10<HT TYPE="SUP">3</HT> feet;</TXT></NP>
</ITEM></LIST><LIST><ITEM><NP><NO.P>(ii)</NO.P><TXT>away from cables;</TXT></NP>
</ITEM></LIST></NP>
</ITEM></LIST><LIST><ITEM><NP><NO.P>(b)</NO.P><TXT>land it before dusk.</TXT></NP>
</ITEM></LIST></ALINEA></PARAG>
<PARAG><NO.PARAG>2.</NO.PARAG><ALINEA><P>An owner shall report a lost kite to the authority within 72 hours, unless it is found sooner.</P>
</ALINEA></PARAG>
<PARAG><NO.PARAG>3.</NO.PARAG><ALINEA><P>Owners shall not use a fabric that is not listed in Annex I. The authority may waive paragraph 1 in accordance with Article 4(2) of Directive 2029/5/EU.</P>
</ALINEA></PARAG>
</ARTICLE>
<ARTICLE><TI.ART>Article 3</TI.ART>
<STI.ART>Amendment</STI.ART>
<P>In Article 7 of Directive 2029/5/EU, the following paragraph is added:</P>
<QUOT.S><PARAG><NO.PARAG><QUOT.START CODE="2018"/>3.</NO.PARAG><ALINEA>Balloons shall be tethered.<QUOT.END CODE="2019"/></ALINEA></PARAG>
</QUOT.S></ARTICLE>
<ARTICLE><TI.ART>Article 4</TI.ART>
<STI.ART>Application</STI.ART>
<P>Articles 1 to 3 shall apply from 1 May 2032.</P>
</ARTICLE>
<ANNEX><TITLE><TI><P>ANNEX I</P>
</TI><STI><P>Fabrics</P>
</STI></TITLE>
<CONTENTS><GR.SEQ><TITLE><TI><P>Section A — Sails</P>
</TI></TITLE>
<NP><NO.P>1.</NO.P><TXT>Natural fabrics:</TXT><LIST><ITEM><NP><NO.P>(a)</NO.P><TXT>silk;</TXT></NP>
</ITEM></LIST><LIST><ITEM><NP><NO.P>(b)</NO.P><TXT>cotton.</TXT></NP>
</ITEM></LIST></NP>
<NP><NO.P>2.</NO.P><TXT>Nylon of any colour.</TXT></NP>
<LIST TYPE="DASH"><ITEM><P>with a hem.</P>
</ITEM></LIST></GR.SEQ><GR.SEQ><TITLE><TI><P>Section B — Fees</P>
</TI></TITLE>
<TBL><CORPUS><ROW><CELL><HT TYPE="UC">Span</HT></CELL><CELL>Fee<NOTE NOTE.ID="E0002"><P>Per year.</P>
</NOTE></CELL></ROW>
<ROW><CELL>Up to 2 m</CELL><CELL>EUR <FT TYPE="NUMBER">10000</FT></CELL></ROW>
</CORPUS></TBL><DLIST SEPARATOR=":"><DLIST.ITEM><TERM>S</TERM><DEFINITION>the span, in metres</DEFINITION></DLIST.ITEM></DLIST><FORMULA.S><FORMULA><EXPR>Fee</EXPR><OP.CMP TYPE="EQ"/><EXPR TYPE="BRACKET">S<OP.MATH TYPE="PLUS"/>1</EXPR><EXPONENT>2</EXPONENT></FORMULA></FORMULA.S></GR.SEQ></CONTENTS></ANNEX></ENACTING.TERMS></ACT>
