<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0" ><act><meta><identification><FRBRWork><FRBRthis value="http://www.legislation.gov.uk/id/ukpga/2030/1"/></FRBRWork><FRBRExpression><FRBRdate date="2031-05-01"/></FRBRExpression></identification><notes><note eId="c1" class="commentary F"><p><ref href="http://www.legislation.gov.uk/id/ukpga/2030/1/section/1">S. 1</ref> by <ref href="http://www.legislation.gov.uk/id/ukpga/2031/4">Wasps Act 2031 (c. 4)</ref></p>
</note></notes></meta>
<preface><p><shortTitle>Bees Act 2030</shortTitle></p>
</preface><body><part name=""><num>PART 1</num><heading>Keeping</heading>
<content><hcontainer name="crossheading"><num></num><heading>Duties</heading>
<content><section name=""><num>1</num><heading>Duties of keepers</heading>
<content><subsection name=""><num>(1)</num><heading></heading>
<content><p>A keeper must—</p>
<level name=""><num>(a)</num><heading></heading>
<content><p>feed each colony if forage is short, and</p>
</content>
</level><level name=""><num>(b)</num><heading></heading>
<content><p>count—</p>
<level name=""><num>(i)</num><heading></heading>
<content><p>the queens, and</p>
</content>
</level><level name=""><num>(ii)</num><heading></heading>
<content><p>the drones.</p>
</content>
</level></content>
</level></content>
</subsection><subsection name=""><num><noteRef href="#c1" marker="F1" class="commentary F"/>(1A)</num><heading></heading>
<content><p>A keeper must not move a hive without notice under section 2(1), except in a flood.</p>
</content>
</subsection><subsection name=""><num><noteRef href="#c1" marker="F1" class="commentary F"/>(2)</num><heading></heading>
<content><p>. . . . . . . . . . . . . . . . </p>
</content>
</subsection></content>
</section>
<section name=""><num>2</num><heading>Notices</heading>
<content><subsection name=""><num>(1)</num><heading></heading>
<content><p>The Inspector may require a keeper to give notice before the end of the period of 28 days beginning with the move.</p>
</content>
</subsection><subsection name=""><num>(2)</num><heading></heading>
<content><p>In this Act—</p>
<blockList><item><p>“keeper” means a person who—</p>
<blockList><item><num>(a)</num><p>owns a hive, or</p>
</item>
<item><num>(b)</num><p>tends one;</p>
</item>
</blockList></item>
</blockList><blockList><item><p>“the 2020 Act” means the Hives Act 2020.</p>
<blockList></blockList></item>
</blockList></content>
</subsection></content>
</section>
<section name=""><num>3</num><heading>Amendment</heading>
<content><p>After section 8 of the Hives Act 2020 insert—</p>
<p><mod><quotedStructure startQuote="“" endQuote="”"><section name=""><num>9</num><heading>Roofs</heading>
<content><subsection name=""><num>(1)</num><heading></heading>
<content><p>A roof must be painted.</p>
</content>
</subsection></content>
</section>
</quotedStructure><inline name="appendText">.</inline></mod></p>
</content>
</section>
</content>
</hcontainer></content>
</part><hcontainer name="schedule"><num>SCHEDULE 1</num><heading>Fees</heading>
<content><paragraph name=""><num>1</num><heading></heading>
<content><subparagraph name=""><num>(1)</num><heading></heading>
<content><p>The fees are those in the table—</p>
<tblock><foreign><table><tbody><tr><td><p>Hives</p>
</td><td><p>Fee</p>
</td></tr>
<tr><td><p>Up to 5</p>
</td><td><p>£5</p>
</td></tr>
</tbody></table>
</foreign></tblock></content>
</subparagraph><subparagraph name=""><num>(2)</num><heading></heading>
<content><p>No fee is due under section 4 of the 2020 Act.</p>
</content>
</subparagraph></content>
</paragraph></content>
</hcontainer></body></act></akomaNtoso>
