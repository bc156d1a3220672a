"""Countries, bodies and roles that go by a proper name or an acronym, in lower case. No common noun marks them."""

_COUNTRIES = """albania algeria andorra argentina armenia australia austria azerbaijan belarus belgium brazil britain
bulgaria canada chile china croatia cyprus czechia greenland india indonesia mexico russia singapore thailand
denmark egypt england estonia finland france georgia germany greece herzegovina hungary iceland ireland israel italy
japan jordan korea kosovo latvia lebanon liechtenstein lithuania luxembourg macedonia malta moldova monaco montenegro
morocco netherlands norway poland portugal romania scotland serbia slovakia slovenia spain sweden switzerland tunisia
turkey türkiye ukraine wales"""
_INSTITUTIONS = """acer berec cedefop cepol easa easo eba ecb ecdc echa eda edpb edps eeas efca efsa eib eif eiopa ema
emcdda emsa enisa entso entso-e entsog eppo esma esrb eu-lisa euipo euratom eurosystem eusr fca frontex hmrc hr ico
ofcom olaf opcw osce psc satcen srb iaea icao eric eurocontrol"""
_REGULATED_ROLES = "aacc aifm ansp ccp csd csirt dpo dso esa eurl mah nca ncb nemo nra nsa nsi psp sme tso"

NAMED_PARTIES = frozenset(f"{_COUNTRIES} {_INSTITUTIONS} {_REGULATED_ROLES}".split())
# The Union's missions are named by one of these and a place: "EUCAP Somalia".
MISSIONS = frozenset({"euam", "eubam", "eucap", "eufor", "eulex", "eumm", "eunavfor", "eupol", "eusec", "eutm"})
