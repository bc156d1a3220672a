"""The words that give an EU act its shape, in the 24 official languages. Patterns are in lower case."""

ARTICLE = (
    "article|artikel|artículo|articolo|artigo|articolul|artikla|artikkel|artikolu|artykuł|airteagal|článek|článok"
    "|članak|člen|cikk|pants|straipsnis|άρθρο|член"
)
SUBDIVISIONS = (
    r"(?:sub-?)?paragraphs?|points?|recitals?|items?|paragraphes?|considérants?|absatz|absätze|nummern?|apartados?"
    r"|puntos?|paragraf[oi]|punti|pontos?|lid|leden|punt(?:en)?|stk|punkt\w*|koh[dt]\w+|alineat\w*|bod\w*"
)
FIRST = "premier|1er|primero|primo|primeiro"

DIVISIONS = {
    "annex": "annexe?|anhang|anexo|anexa|allegato|bijlage|bilag|bilaga|liite|lisa|anness|załącznik|iarscríbhinn"
    "|příloha|príloha|prilog|priloga|melléklet|pielikums|priedas|παρ[αά]ρτημα|приложение",
    "appendix": "appendix|appendice|anlage|apéndice|apêndice|apendicele|aanhangsel|tillæg|tillägg|lisäys|liide"
    "|appendiċi|dodatek|dodatok|dodatak|foscríbhinn|függelék|papildinājums|priedėlis|προσ[αά]ρτημα|допълнение",
    "part": "part|partie|teil|parte|partea|deel|del|osa|parti|część|cuid|část|časť|dio|rész|daļa|dalis"
    "|μ[εέ]ρο[σς]|част",
    "title": "title|titre|titel|título|titolo|titlul|afsnit|avdelning|osasto|jaotis|titolu|tytuł|teideal|hlava|glava"
    "|naslov|cím|sadaļa|antraštinė dalis|τ[ιί]τλο[σς]|дял",
    "chapter": "chapter|chapitre|kapitel|capítulo|capo|capitolo|capitolul|hoofdstuk|luku|peatükk|kapitolu|rozdział"
    "|caibidil|kapitola|poglavlje|poglavje|fejezet|nodaļa|skyrius|κεφ[αά]λαιο|глава",
    "section": "section|abschnitt|sección|sezione|secção|sec[țţ]iunea|afdeling|avsnitt|jakso|jagu|taqsima|sekcja"
    "|oddział|roinn|oddíl|oddiel|odjeljak|oddelek|szakasz|iedaļa|skirsnis|τμ[ηή]μα|раздел",
    "subsection": "sub-?section|sous-section|unterabschnitt|subsección|sottosezione|subsecção|subsec[țţ]iunea"
    "|onderafdeling|underafdeling|underavsnitt|alajakso|alajagu|subtaqsima|podsekcja|foroinn|pododdíl|pododdiel"
    "|pododjeljak|pododdelek|alszakasz|apakšiedaļa|poskirsnis|υποτμ[ηή]μα|подраздел",
}

# By the letter that a CELEX number gives each.
ACT_TYPES = {
    "R": "regulation|règlement|verordnung|reglamento|regolament|regulament|verordening|forordning|förordning|asetus"
    "|määrus|rozporządzenie|rialachán|nařízení|nariadenie|uredba|rendelet|regula|reglamentas|κανονισμ|регламент",
    "L": "directiv|richtlinie|direttiva|diretiva|richtlijn|direkt[iīy]+v|dyrektywa|treoir|směrnice|smernica"
    "|irányelv|οδηγ[ιί]α|директива",
    "D": "decisi[oó]n|décision|beschluss|entscheidung|decisão|decizia|besluit|beschikking|afgørelse|beslut|päätös|otsus"
    "|deċiżjoni|decyzja|cinneadh|rozhodnut|odluka|sklep|odločba|határozat|lēmums|sprendimas|απ[οό]φαση|решение",
    "H": "recomm[ae]ndation|empfehlung|recomendaci|raccomandazione|recomendação|recomandarea|aanbeveling|henstilling"
    "|rekommendation|suositus|soovitus|rakkomandazzjoni|zalecenie|moladh|doporučení|odporúčanie|preporuka"
    "|priporočilo|ajánlás|ieteikums|rekomendacija|σ[υύ]σταση|препоръка",
}

# How each recital opens in an act that does not number them.
WHEREAS = (
    "whereas|in der erwägung|considérant|considerando|overwegende|vzhledem k tomu|keďže|întrucât|billi|като има предвид"
)

# In other languages one line introduces them all.
BEFORE_RECITALS = (
    "whereas|in erwägung nachstehender gründe|ud fra følgende betragtninger|(?:och )?(?:av|med beaktande av) följande"
    "(?: skäl)?|(?:sekä|ja) katso(?:o|vat)(?: seuraavaa|, että)|εκτιμώντας(?: τα ακόλουθα| ότι)?"
    "|a także mając na uwadze, co następuje|mivel|kadangi|tā kā|ob upoštevanju naslednjega|budući da"
    "|ning arvestades (?:järgmist|, et)|de bharr an mhéid seo a leanas"
)

# How the line that gives the place and date of signing opens, and how a footnote names the Official Journal.
DONE_AT = (
    "done at|fait à|fait a|geschehen zu|hecho en|fatto a|feito (?:em|no)|gedaan te|udf(?:æ|ae)rdiget i|utfärda[dt] i"
    "|tehty|[έε]γινε|sporządzono w|kelt|priimta|magħmul|adoptat[ăa]? la|съставено в|sastavljeno u|arna dhéanamh"
    "|(?:v )?(?:br[uüi]u?[sx]|lu(?:x|ks|c)emb|[sš]tra[sß]+b|βρυξ|λουξεμβ)\\w+(?:,| dne| den| \\d)"
)
JOURNAL = "oj|jo|abl|gu|do|pb|eft|egt|eyvl|εε|úř\\. věst|ú\\. v|dz\\. ?u|hl|ol|ov|ul|eüt|ġu|ов|sl"

# The letters in an act's number, in capitals. "ES" is the Community in Czech and the Union in Latvian: it is left out.
DOMAINS = {
    "EU": "EU UE EL AE ΕΕ ЕС",
    "EC": "EC CE EG EF EY ΕΚ WE EK EB EÜ KE EZ ЕО",
    "CFSP": "CFSP PESC GASP GBVB FUSP GUSP YUTP SZBP WPZIB KKBP ΚΕΠΠΑ",
    "JHA": "JHA JAI JI GAI JBZ RIA RIF YOS SVV WSISW ΔΕΥ",
}

# A regulation's closing formula, which some markups do not set apart from its last article.
BINDING_IN_ITS_ENTIRETY = (
    "binding in its entirety|obligatoire dans tous ses éléments|in allen ihren teilen verbindlich"
    "|obligatorio en todos sus elementos|obbligatorio in tutti i suoi elementi|obrigatório em todos os seus elementos"
    "|obligatoriu în toate elementele|verbindend in al haar onderdelen|bindende i alle enkeltheder"
    "|till alla delar bindande|kaikilta osiltaan velvoittava|tervikuna siduv|jorbot fl-intier|wiąże w całości"
    "|ina cheangal go huile|závazné v celém rozsahu|záväzné v celom rozsahu|u cijelosti obvezujuća"
    "|v celoti zavezujoča|teljes egészében kötelező|uzliek saistības kopumā|privalomas visas"
    "|δεσμευτικός ως προς όλα τα μέρη|задължителен в своята цялост"
)

# French, Italian and Spanish number an insertion "4 bis" where English has "4a".
LATIN_INSERTIONS = {
    "bis": "a", "ter": "b", "quater": "c", "quinquies": "d", "sexies": "e", "septies": "f", "octies": "g",
    "nonies": "h", "novies": "h", "decies": "i", "undecies": "j", "duodecies": "k", "terdecies": "l",
    "quaterdecies": "m", "quindecies": "n", "quinquiesdecies": "n", "sexdecies": "o", "sexiesdecies": "o",
    "septdecies": "p", "septiesdecies": "p", "octodecies": "q", "novodecies": "r", "vicies": "s",
}  # fmt: skip

# The letters that stand for a, b, c and so on.
GREEK_LETTERS = "α β γ δ ε στ ζ η θ ι ια ιβ ιγ ιδ ιε ιστ ιζ ιη ιθ κ κα κβ κγ κδ κε κστ"
BULGARIAN_LETTERS = "а б в г д е ж з и й к л м н о п р с т у ф х ц ч ш щ"
