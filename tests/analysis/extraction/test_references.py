import pytest

from docuclear.analysis.extraction.extract import extract
from docuclear.analysis.extraction.records import Reference
from docuclear.analysis.extraction.references.citation_index import CitationIndex
from docuclear.documents.document import Document
from tests.analysis.extraction.acts import act, article, node, paragraph, point, section


def eu_act(text: str) -> Document:
    """The text is Article 20(3)."""
    points = [point(letter, "x") for letter in "abh"]
    return act(
        node("chapter", "II", article(5, paragraph(1, "x:", *points)), article(6, paragraph(1), paragraph(2))),
        node("chapter", "III", node("division", 2, *(article(label, "x") for label in (9, 10, 13, 14, "14a", 15, 16)))),
        article(20, paragraph(1, "x:", *points), paragraph(2, "x"), paragraph(3, text)),
        node("annex", "III", point(1, "x:", *points)),
        identifier="32031R0007",
    )


def uk_act(text: str) -> Document:
    """The text is section 9(1)."""
    return act(
        section(1, "“the 2018 Act” means the Data Protection Act 2018 (c. 12);"),
        node("part", 3, section(3, paragraph(2, "x")), section(9, paragraph(1, text), paragraph(3, "x", point("a")))),
        node("schedule", 2, node("part", 1, paragraph(4, paragraph(1, "x")))),
    )


def references(document: Document) -> tuple[Reference, ...]:
    return extract(document).references


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Articles 13 to 15", "article-13 article-14 article-14a article-15"),
        ("Article 6(1) and (2)", "article-6/1 article-6/2"),
        ("Article 5(1), first subparagraph, point (h)", "article-5/1/h"),
        ("Article 5(1), points (a) and (b), and Article 9", "article-5/1/a article-5/1/b article-9"),
        ("point (a) of paragraph 1", "article-20/1/a"),
        ("point (a) or point (b) of Article 5(1)", "article-5/1/a article-5/1/b"),
        ("paragraph 2 of this Article", "article-20/2"),
        ("Article 6, and paragraph 2 of that Article", "article-6 article-6/2"),
        ("Annex III", "annex-III"),
        ("point 1(a) of Annex III", "annex-III/1/a"),
        ("Annex III and point 1 thereof", "annex-III annex-III/1"),
        ("Chapter III, Section 2", "chapter-III/section-2"),
        ("Section 2 of Chapter III", "chapter-III/section-2"),
        ("Article 9 of this Regulation", "article-9"),
        ("Article 9 of Regulation (EU) 2031/7", "article-9"),
        ("Article 9 and 10 days later", "article-9"),
    ],
)
def test_eu_citations_resolve(text: str, keys: str) -> None:
    assert [found.target for found in references(eu_act(f"See {text}."))] == keys.split()


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("See subsection (3)(a).", "section-9/3/a"),
        ("Section 3(2) applies.", "section-3/2"),
        ("See paragraph 4 of Schedule 2.", "schedule-2/4"),
        ("See Part 3.", "part-3"),
        ("See paragraph 4(1) of Part 1 of Schedule 2.", "schedule-2/4/1"),
        ("In section 3 (kites), subsection (2) is spent.", "section-3 section-3/2"),
    ],
)
def test_uk_citations_resolve(text: str, keys: str) -> None:
    assert [found.target for found in references(uk_act(text))] == keys.split()


@pytest.mark.parametrize(
    ("text", "citations", "name", "identifier"),
    [
        ("Article 9 of Regulation (EU) 2016/679", ["Article 9"], "Regulation (EU) 2016/679", "32016R0679"),
        ("Article 9 of Regulation (EC) No 45/2001", ["Article 9"], "Regulation (EC) No 45/2001", "32001R0045"),
        ("point (a) of Article 5(1) of Directive 95/46/EC", ["Article 5(1)(a)"], "Directive 95/46/EC", "31995L0046"),
        (
            "Article 9 and Annex III to Directive 2031/5/EU",
            ["Article 9", "Annex III"],
            "Directive 2031/5/EU",
            "32031L0005",
        ),
        (
            "Directive 2031/5/EU and Articles 9 and 10 thereof",
            ["Article 9", "Article 10"],
            "Directive 2031/5/EU",
            "32031L0005",
        ),
        (
            "Regulation (EU) 2030/2, and Article 6 of that Regulation",
            ["Article 6"],
            "Regulation (EU) 2030/2",
            "32030R0002",
        ),
        ("Article 6 of that Regulation", ["Article 6"], "another act", None),
        ("Article 16 TFEU", ["Article 16"], "TFEU", None),
        ("Articles 13 to 15 of the Charter", ["Article 13", "Article 14", "Article 15"], "Charter", None),
        ("Article 9 of the Windy Accords", ["Article 9"], "Windy Accords", None),
        ("GDPR Article 6", ["Article 6"], "GDPR", "32016R0679"),
    ],
)
def test_other_acts_never_resolve_into_this_one(
    text: str, citations: list[str], name: str, identifier: str | None
) -> None:
    found = references(eu_act(f"See {text}."))
    assert [(r.target_citation, r.act, r.act_identifier, r.target) for r in found] == [
        (citation, name, identifier, None) for citation in citations
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("section 3(2) of the 2018 Act", ("section 3(2)", "Data Protection Act 2018", "ukpga/2018/12")),
        ("Article 6 of the UK GDPR", ("Article 6", "UK GDPR", "eur/2016/679")),
        ("section 3 (kites) of the Parks and Beaches Act 2030", ("section 3", "Parks and Beaches Act 2030", None)),
        (
            "paragraph 4 of Schedule 2 to the Parks Act 2030 (c. 5)",
            ("Schedule 2 paragraph 4", "Parks Act 2030", "ukpga/2030/5"),
        ),
        (
            "regulation 2 of the Kite Regulations 2031 (S.I. 2031/44)",
            ("regulation 2", "Kite Regulations 2031", "uksi/2031/44"),
        ),
    ],
)
def test_other_uk_acts(text: str, expected: tuple[str, str, str | None]) -> None:
    (found,) = references(uk_act(f"See {text}."))
    assert (found.target_citation, found.act, found.act_identifier, found.target) == (*expected, None)


def test_a_section_listed_before_an_article_of_another_act_is_this_acts() -> None:
    found = references(uk_act("See section 3 and Article 6 of the UK GDPR."))
    assert [(r.target, r.act) for r in found] == [("section-3", None), (None, "UK GDPR")]


def test_an_amending_provision_cites_the_amended_act() -> None:
    amendments = (
        paragraph(1, "Section 1 of the Parks Act 2030 is amended as follows."),
        paragraph(2, "Omit subsection (2)."),
    )
    assert [(r.target_citation, r.act, r.target) for r in references(act(section(1, *amendments)))] == [
        ("section 1", "Parks Act 2030", None),
        ("section 1(2)", "Parks Act 2030", None),
    ]


def test_an_unresolved_citation_is_kept_and_lowers_confidence() -> None:
    extraction = extract(eu_act("See Articles 9 and 99."))
    assert [(r.target_citation, r.target) for r in extraction.references] == [
        ("Article 9", "article-9"),
        ("Article 99", None),
    ]
    assert extraction.confidence == 0.5


def test_lookup_by_citation() -> None:
    index = CitationIndex(eu_act("x").provisions)
    exact = index.find("Article 5(1)(h)")
    assert exact and exact.key == "article-5/1/h"
    assert index.find("Article 6(2)(z)") is None
