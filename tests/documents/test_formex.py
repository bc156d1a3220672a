import pytest

from docuclear.base.errors import UnreadableError
from docuclear.documents.reading.eu import read_eu_markup
from docuclear.documents.reading.eu.formex import zipped as unpacking
from docuclear.documents.reading.formats import read_document
from tests.documents.eu_markups import ConsolidatedFormex, Formex, ZippedFormex, listing, marked, zipped

m, consolidated = Formex(), ConsolidatedFormex()
ARTICLE = m.article("Article 1", m.text("Kites fly."))
OPEN, CLOSE = '<QUOT.START CODE="2018"/>', '<QUOT.END CODE="2019"/>'


def texts(data):
    return {provision.citation: provision.text for provision in read_document(data).provisions}


def text_of(markup):
    return texts(m.act(m.article("Article 1", markup)))["Article 1"]


def test_each_form_states_its_own_date():
    documents = [read_document(form.act(ARTICLE)) for form in (m, ZippedFormex(), consolidated)]
    assert [(document.format, document.effective_on) for document in documents] == [
        ("formex-oj", None),
        ("formex-oj", "2031-02-03"),
        ("formex-consolidated", "2033-06-05"),
    ]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (f"A {OPEN}kite{CLOSE} fl<?PAGE NO='2'?>ies<NOTE><P>OJ L 1.</P></NOTE>.", "A ‘kite’ flies."),
        ('EUR <FT TYPE="NUMBER">35000</FT> or <FT TYPE="DECIMAL">1234,5678</FT>', "EUR 35 000 or 1 234,5678"),
        ('10<HT TYPE="SUP">25</HT> <HT TYPE="UC">flops</HT>', "10^25 FLOPS"),
        ('<FORMULA><EXPR>a</EXPR><OP.CMP TYPE="LE"/><EXPR TYPE="BRACKET">b</EXPR></FORMULA>', "a ≤ (b)"),
        ('<P>Use:</P><LIST TYPE="DASH"><ITEM><P>silk.</P></ITEM></LIST>', "Use:\n— silk."),
        ("<UNHEARD.OF>one</UNHEARD.OF>two", "one\ntwo"),
    ],
)
def test_wording_is_as_printed(markup, expected):
    assert text_of(f"<ALINEA>{markup}</ALINEA>") == expected


def test_recitals_are_read_and_formulas_are_not():
    preamble = (
        "<PREAMBLE><GR.VISA><VISA>Having regard to the sky,</VISA></GR.VISA><GR.CONSID>"
        f"<CONSID>{m.numbered('(1)', 'Wind blows.')}</CONSID></GR.CONSID>"
        "<PREAMBLE.FINAL>HAS ADOPTED THIS REGULATION:</PREAMBLE.FINAL></PREAMBLE>"
    )
    final = "<FINAL><P>It is binding in its entirety.</P><SIGNATURE><P>A. Name</P></SIGNATURE></FINAL>"
    assert texts(m.act(preamble, ARTICLE, final)) == {"Recital 1": "Wind blows.", "Article 1": "Kites fly."}


def test_a_definition_list_gives_points():
    item = "<DLIST.ITEM><PREFIX>a)</PREFIX><TERM>drake</TERM><DEFINITION>ett segel.</DEFINITION></DLIST.ITEM>"
    data = m.act(m.article("Artikel 1", f'<DLIST SEPARATOR=":">{item}</DLIST>'))
    assert texts(data)["Article 1(a)"] == "drake: ett segel."


def test_a_table_is_followed_by_its_notes():
    notes = '<GR.NOTES><NOTE NOTE.ID="E1"><P>Dry only.</P></NOTE></GR.NOTES>'
    row = '<ROW><CELL>Silk<NOTE NOTE.REF="E1"/></CELL><CELL>5 g</CELL></ROW>'
    assert text_of(f"<TBL>{notes}<CORPUS>{row}</CORPUS></TBL>") == "Silk | 5 g\nDry only."


def test_a_quoted_article_is_text_even_with_no_closing_mark():
    quoted = f"<QUOT.S>{m.article(f'{OPEN}Article 2', m.paragraph('1.', 'Look.'))}</QUOT.S>"
    data = m.act(m.article("Article 1", m.text("Insert:"), quoted), m.article("Article 2", m.text("Ours.")))
    assert texts(data) == {"Article 1": "Insert:\n‘Article 2\nKites\n1. Look.", "Article 2": "Ours."}


def test_deleted_passages_are_not_law():
    words = m.paragraph("1.", f"Fly {marked('very <HT>very</HT>', 'DELETED')} low.")
    paragraph = marked(m.paragraph("2.", f"{OPEN}Gone{CLOSE}.", m.point("(a)", "too")), "DELETED")
    article = marked(m.article("Article 2", m.text("Gone.")), "DELETED")
    data = consolidated.act(m.article("Article 1", words, paragraph), article)
    assert texts(data) == {"Article 1": "", "Article 1(1)": "Fly low."}


INCLUDING = m.act(m.article("Article 1", '<QUOT.S><INCL.ELEMENT TYPE="FORMEX.DOC" FILEREF="in.xml"/></QUOT.S>'))


def test_an_included_annex_is_read_where_it_is_quoted():
    data = zipped({"act.xml": INCLUDING, "in.xml": m.annex("ANNEX V", m.text("Theirs."))})
    assert texts(data) == {"Article 1": "ANNEX V\nFabrics\nTheirs."}


def test_a_zip_with_no_listing_puts_the_act_first():
    data = zipped({"a.xml": m.annex("ANNEX", m.text("Silk.")), "b.xml": m.act(ARTICLE)})
    assert list(texts(data)) == ["Article 1", "Annex"]


def test_other_zips_and_xml_are_left_to_other_readers():
    office = zipped({"word/document.xml": "<document><p>Article 1</p></document>"})
    assert [read_eu_markup(data) for data in (office, office[:-30], b"<ACT><SCENE/></ACT>")] == [None] * 3


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (m.act(ARTICLE)[:-30], "cut off"),
        (zipped({"L_2031001EN.01.xml": m.act(ARTICLE)})[:-30], "cut off"),
        (
            zipped({"act.xml": m.act(ARTICLE), "doc.xml": listing("act.xml", "annex.xml")}),
            "annex.xml, which is missing",
        ),
        (INCLUDING, "in.xml, which is missing"),
        (zipped({"in.xml": INCLUDING}), "within itself"),
        (zipped({"en.xml": m.act(ARTICLE), "fr.xml": m.act(ARTICLE)}), "several acts"),
        (listing("act.xml").encode(), "only lists"),
        (m.act(), "no legal text"),
        (m.act(ARTICLE, "<P>"), "damaged"),
        (m.act(ARTICLE, "<P>" * 500, "</P>" * 500), "damaged|too deeply"),
        (consolidated.act(ARTICLE, '<?CLG.MDFO ID="a" ACTION="DELETED"?>', ARTICLE), "has no end"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_whole_is_refused(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_document(data)


def test_unpacking_is_bounded(monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(UnreadableError, match="unpacks to more than"):
        read_document(ZippedFormex().act(ARTICLE))


@pytest.mark.parametrize("declaration", ['[<!ENTITY outside SYSTEM "{text}">]', 'SYSTEM "{dtd}"'])
def test_external_entities_are_never_loaded(tmp_path, declaration):
    text, dtd = tmp_path / "text", tmp_path / "dtd"
    text.write_text("private")
    dtd.write_text('<!ENTITY outside "private">')
    doctype = f"<!DOCTYPE ACT {declaration.format(text=text.as_uri(), dtd=dtd.as_uri())}>"
    with pytest.raises(UnreadableError, match=r"damaged\. Entity 'outside' not defined"):
        read_document(doctype.encode() + m.act(m.article("Article 1", m.text("Fly &outside;."))))
