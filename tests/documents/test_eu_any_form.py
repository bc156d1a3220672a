"""One law, any form: every EU markup gives the same provisions for the same act."""

import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docuclear.base.errors import UnreadableError
from docuclear.documents.reading.formats import read_document
from tests.corpus import corpus_bytes, needs_corpus
from tests.documents.eu_markups import ConsolidatedFormex, Formex, PlainHtml, UnclassedConsolidation, ZippedFormex
from tests.documents.eurlex_markup import Consolidation, FlatConsolidation, Journal, OldJournal
from tests.documents.outcomes import amendments

MARKUPS = [
    Journal(), OldJournal(), Consolidation(), FlatConsolidation(), UnclassedConsolidation(),
    Formex(), ZippedFormex(), ConsolidatedFormex(), PlainHtml(),
]  # fmt: skip
each_markup = pytest.mark.parametrize("m", MARKUPS, ids=lambda m: type(m).__name__)


def outline_of(document):
    return [(p.key, p.citation, p.kind, p.repealed, p.amended_by) for p in document.provisions]


def short_act(m):
    ways = m.point("(i)", "low,"), m.point("(ii)", "slow,"), m.continuation("as the wind allows;")
    duties = m.point("(a)", "fly:", *ways), m.point("(b)", "land.")
    return m.act(
        m.division("CHAPTER I", "FLYING"),
        m.article("Article 1", m.paragraph("1.", "Owners shall:", *duties, m.text("They may rest."))),
        m.article("Article 1a", m.text("Here:"), m.point("(1)", "‘kite’ means a sail.")),
        m.annex("ANNEX I", m.numbered("1.", "Silk.")),
        m.annex("ANNEX II", m.text("Paper.")),
    )


@each_markup
def test_a_short_act_reads_the_same(m):
    document, journal = read_document(short_act(m)), read_document(short_act(Journal()))
    assert outline_of(document) == outline_of(journal)
    assert [p.text for p in document.provisions] == [p.text for p in journal.provisions]
    assert (document.title, document.identifier, document.language) == (journal.title, "32031R0042", "en")


@each_markup
@pytest.mark.parametrize(
    ("chapter", "article", "paragraph", "point", "annex"),
    [
        ("KAPITEL I", "Artikel 1", "(1)", "a)", "ANHANG"),
        ("ROZDZIAŁ I", "Artykuł 1", "1.", "a)", "ZAŁĄCZNIK"),
        ("I SKYRIUS", "1 straipsnis", "1.", "a)", "PRIEDAS"),
        ("I. FEJEZET", "1. cikk", "(1)", "a)", "MELLÉKLET"),
        ("ΚΕΦΑΛΑΙΟ I", "Άρθρο 1", "1.", "α)", "ΠΑΡΑΡΤΗΜΑ"),
        ("CHAPITRE PREMIER", "Article premier", "1.", "a)", "ANNEXE"),
        ("CAPÍTULO I", "Artigo 1.º", "1.", "a)", "ANEXO"),
    ],
)
def test_keys_are_the_same_in_other_languages(m, chapter, article, paragraph, point, annex):
    body = m.article(article, m.paragraph(paragraph, "Aaa:", m.point(point, "bbb.")))
    document = read_document(m.act(m.division(chapter, "CCC"), body, m.annex(annex, m.text("Ddd."))))
    assert [p.key for p in document.provisions] == ["chapter-I", "article-1", "article-1/1", "article-1/1/a", "annex"]


@each_markup
def test_a_file_cut_off_anywhere_in_its_law_is_refused(m):
    data = short_act(m).rstrip()
    for length in range(max(data.find(b"CHAPTER I"), 30), len(data), 7):
        with pytest.raises(UnreadableError):
            read_document(data[:length])


@pytest.mark.parametrize("m", [m for m in MARKUPS if type(m) is not ZippedFormex], ids=lambda m: type(m).__name__)
def test_an_external_entity_is_never_loaded(m, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("honeycomb")
    declared = f'<!DOCTYPE law [<!ENTITY leak SYSTEM "{secret.as_uri()}">]>'.encode()
    try:
        outcome = repr(read_document(declared + m.act(m.article("Article 1", m.text("See &leak;.")))))
    except UnreadableError as refusal:
        outcome = str(refusal)
    assert "honeycomb" not in outcome


# A list is how many sub-points each of its points has, and whether words close that point.
LISTS = st.lists(st.tuples(st.sampled_from([0, 0, 2, 3]), st.booleans()), max_size=10)
ARTICLES = st.lists(st.tuples(LISTS, st.booleans()), min_size=1, max_size=3)
ACTS = st.tuples(st.lists(st.tuples(st.booleans(), ARTICLES), min_size=1, max_size=3), st.lists(LISTS, max_size=2))


def generated_act(m, articles, annexes):
    """The act, in which no word is used twice, and how many words it has."""
    serial = count()

    def word(ending=""):
        return f"W{next(serial)}w{ending}"

    def points(shape):
        for letter, (length, is_closed) in zip("abcdefghij", shape, strict=False):
            opening = word(":" if length else ";")
            inner = [m.point(f"({numeral})", word(",")) for numeral in ("i", "ii", "iii")[:length]]
            yield m.point(f"({letter})", opening, *inner, *([m.continuation(word(";"))] if is_closed else []))

    body = []
    for number, (opens_chapter, paragraphs) in enumerate(articles, 1):
        body += [m.division(f"CHAPTER {'I' * number}", word())] if opens_chapter else []
        heading = word()
        content = [
            m.paragraph(f"{label}.", word(":"), *points(shape), *([m.text(word("."))] if goes_on else []))
            for label, (shape, goes_on) in enumerate(paragraphs, 1)
        ]
        body.append(m.article(f"Article {number}", *content, heading=heading))
    for number, shape in enumerate(annexes, 1):
        heading = word()
        body.append(m.annex(f"ANNEX {'I' * number}", m.text(word(":")), *points(shape), heading=heading))
    return m.act(*body), next(serial)


@pytest.mark.slow
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(ACTS)
def test_no_word_is_lost_or_read_twice_and_keys_agree(shape):
    journal = read_document(generated_act(Journal(), *shape)[0])
    for m in MARKUPS:
        data, length = generated_act(m, *shape)
        document = read_document(data)
        found = re.findall(r"W(\d+)w", " ".join(f"{p.heading} {p.text}" for p in document.provisions))
        assert sorted(map(int, found)) == list(range(length)), m
        assert outline_of(document) == outline_of(journal), m
        if type(m) is not PlainHtml:  # it cannot show whose the words after a list are
            assert amendments(journal, document) == [], m


@needs_corpus
@pytest.mark.parametrize(
    ("xhtml", "formex"),
    [
        ("ai-act.oj.xhtml.gz", "ai-act.oj.fmx4.zip"),
        ("ai-act.cons-2026-07-27.xhtml.gz", "ai-act.cons-2026-07-27.fmx.xml.gz"),
        ("gdpr.oj.xhtml.gz", "gdpr.oj.fmx.xml.gz"),
    ],
)
def test_real_acts_read_the_same_in_formex_and_xhtml(xhtml, formex):
    one, other = (read_document(corpus_bytes(f"eu/{name}")) for name in (xhtml, formex))
    assert outline_of(other) == outline_of(one)
    assert amendments(one, other) == []
    for name in ("title", "identifier", "language", "amended_by"):
        assert getattr(other, name) == getattr(one, name)
    assert other.effective_on in (one.effective_on, None)
