<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0" xmlns:uk="urn:uk"><judgment><meta><identification><FRBRWork><FRBRdate date="2030-02-01" name="judgment"/><FRBRname value="Bee v Wasp"/></FRBRWork></identification><proprietary><uk:cite>[2030] UKSC 1</uk:cite></proprietary></meta>
<header><p>Before Lady Drone</p>
</header><judgmentBody><decision><level eId=""><content><p class="Heading1">The facts</p>
</content>
</level><paragraph eId="para_1"><num>1.</num><content><p class="">The hive fell on the neighbour’s shed.<authorialNote><p>It was a windy day.</p>
</authorialNote></p>
</content>
</paragraph><paragraph eId="para_2"><num>2.</num><intro><p class="">Section 1 of the <ref href="https://example.org/bees">Bees Act 2030</ref> raises two questions:</p>
</intro><subparagraph eId=""><num>(a)</num><content><p class="">who kept the hive; and</p>
</content>
</subparagraph><subparagraph eId=""><num>(b)</num><content><p class="">whether it was fed.</p>
</content>
</subparagraph></paragraph><paragraph eId="para_40"><num>40.</num><content><p class="">“A keeper answers for the swarm.”</p>
</content>
</paragraph><level><num>B.</num><heading>Result</heading>
<paragraph eId="para_3"><num>3.</num><content><p class="">The appeal is dismissed. The keeper must pay the costs.</p>
</content>
</paragraph></level></decision></judgmentBody><attachments><attachment><doc><mainBody><p>Annex A</p>
<p>A list of the hives.</p>
</mainBody></doc></attachment></attachments></judgment></akomaNtoso>
