import pytest

from docuclear.documents.reading.eu.instruments import cited_name
from docuclear.documents.reading.formats import read_document
from tests.corpus import corpus_bytes, needs_corpus
from tests.documents.eu_markups import ConsolidatedFormex, UnclassedConsolidation, marked
from tests.documents.eurlex_markup import Consolidation, FlatConsolidation, p
from tests.documents.outcomes import amendments

AMENDER = ("Regulation (EU) 2033/7",)


def credits(data):
    return {each.citation: each.amended_by for each in read_document(data).provisions if each.amended_by}


@pytest.mark.parametrize("m", [Consolidation(), FlatConsolidation(), UnclassedConsolidation(), ConsolidatedFormex()])
def test_marked_provisions_name_their_instrument(m):
    def passage(text):
        return marked(text) if type(m) is ConsolidatedFormex else p("modref", "<a>▼M1</a>") + text + p("modref", "▼B")

    def words(text):
        return marked(text) if type(m) is ConsolidatedFormex else f"<a><span>►M1</span></a> {text}<span> ◄ </span>"

    deleted = marked(m.text("Gone."), "DELETED") if type(m) is ConsolidatedFormex else passage(m.text("—————"))
    points = passage(m.point("(a)", "fly;")), m.point("(b)", "land.")
    data = m.act(
        m.article("Article 1", m.paragraph("1.", "Owners:", *points), m.paragraph("2.", f"Go {words('now')}.")),
        m.article("Article 2", m.text("Old words."), heading=words("New heading")),
        m.article("Article 3", deleted),
        m.article("Article 4", m.paragraph("1.", "Stays."), deleted, m.paragraph("3.", "Stays.")),
        m.article("Article 5", m.text("Stays.")),
        deleted,
        m.article("Article 7", m.text("Stays.")),
    )
    amended = ["Article 1(1)(a)", "Article 1(2)", "Article 2", "Article 3", "Article 4"]
    assert credits(data) == dict.fromkeys(amended, AMENDER)
    assert [each.citation for each in read_document(data).provisions if each.repealed] == ["Article 3"]


def test_a_corrected_amendment_names_both():
    m = ConsolidatedFormex()
    data = m.act(m.article("Article 1", marked(m.text(f"Fly {marked('low', celex='32031R0042R(01)')}."))))
    both = (*AMENDER, "Corrigendum 1 to Regulation (EU) 2031/42")
    assert credits(data) == {"Article 1": both}
    assert read_document(data).amended_by == both


@pytest.mark.parametrize(
    ("celex", "title", "name"),
    [
        ("32014R0910", "", "Regulation (EU) No 910/2014"),
        ("32022L2555", "", "Directive (EU) 2022/2555"),
        ("31999L0044", "SMĚRNICE 1999/44/ES", "Directive 1999/44/EC"),
        ("31971R1408", "", "Regulation (EEC) No 1408/71"),
        ("32009R1284", "Règlement (UE) no 1284/2009", "Regulation (EU) No 1284/2009"),
        ("32018R1046", "REGULATION (EU, Euratom) 2018/1046", "Regulation (EU, Euratom) 2018/1046"),
        ("32008D0070", "DECISION No 70/2008/EC", "Decision No 70/2008/EC"),
        ("32022D0266", "BESCHLUSS (GASP) 2022/266", "Decision (CFSP) 2022/266"),
        ("12003T", "Act of Accession", "Act of Accession"),
    ],
)
def test_instruments_are_named_as_lawyers_cite_them(celex, title, name):
    assert cited_name(celex, title) == name


@needs_corpus
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("ai-act.oj.xhtml.gz", "ai-act.cons-2026-07-27.xhtml.gz"),
        ("gdpr.oj.xhtml.gz", "gdpr.cons-2016-05-04.xhtml.gz"),
        ("eidas.oj.xhtml.gz", "eidas.cons-2024-05-20.xhtml.gz"),
    ],
)
def test_each_real_amended_unit_names_a_listed_instrument(before, after):
    old, new = (read_document(corpus_bytes(f"eu/{name}")) for name in (before, after))
    changed = {change.entity.unit for change in amendments(old, new)} & {each.unit for each in new.provisions}
    assert changed - {each.unit for each in new.provisions if each.amended_by} - {None} == set()
    assert {name for each in new.provisions for name in each.amended_by} == set(new.amended_by)
