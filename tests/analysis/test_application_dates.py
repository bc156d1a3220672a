from datetime import date

import pytest

from docuclear.analysis.application.comparison import StartComparison
from docuclear.analysis.application.governing import GoverningDates
from docuclear.documents.reading.formats import read_document
from docuclear.documents.reading.tree import Node
from tests.analysis.laws import article, law, points
from tests.corpus import corpus_bytes, needs_corpus

GENERAL = "This Regulation shall apply from 1 May 2030."


def act(*final):
    chapters = (
        Node("chapter", numeral, content=[article(number, f"Rule {number}.") for number in numbers])
        for numeral, numbers in (("I", "12"), ("II", "34"))
    )
    return law(*chapters, article("9", *final))


def starts(document, *keys):
    dates = GoverningDates(document)
    return [str((found := dates.governing(dates.ancestry(key))).day or found.when) for key in keys]


def moves(old, new):
    return [
        (sorted(change.keys), change.case and change.case.words, str(change.before.day), str(change.after.day))
        for change in StartComparison(old, new).changes
    ]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("However, Chapter I shall apply from 2 June 2029.", ["2029-06-02", "2029-06-02", "2030-05-01"]),
        ("Articles 2 to 4 come into force on 2nd June 2029.", ["2030-05-01", "2029-06-02", "2029-06-02"]),
        ("Chapter I, except Article 2, applies from 2 June 2029.", ["2029-06-02", "2030-05-01", "2030-05-01"]),
        (
            "Chapter I shall apply from 2 June 2029, except Article 1, which shall apply from 3 July 2031.",
            ["2031-07-03", "2029-06-02", "2030-05-01"],
        ),
        (
            "Article 3 shall apply from the date of the first swarm.",
            [*["2030-05-01"] * 2, "the date of the first swarm"],
        ),
        ("The licence shall apply from 2 June 2029.", ["2030-05-01"] * 3),
        ("Article 1 of Directive 95/46/EC shall apply from 2 June 2029.", ["2030-05-01"] * 3),
        ("Article 1 shall apply to honey that comes from abroad.", ["2030-05-01"] * 3),
    ],
)
def test_the_closest_statement_governs(sentence, expected):
    assert starts(act(GENERAL, sentence), "article-1", "article-2", "article-3") == expected


def test_a_postponement_is_from_the_date_that_held_for_each_case():
    old = act(GENERAL, "Article 1 and the corresponding obligations shall apply from 1 May 2031.")
    cases = "1 May 2032 as regards hives under Article 2; and", "1 May 2033 as regards hives under Article 1."
    assert moves(old, act(GENERAL, "Chapter II shall apply from:", *points(*cases))) == [
        (["article-1"], None, "2031-05-01", "2030-05-01"),
        (["article-3", "article-4"], "hives under Article 2", "2030-05-01", "2032-05-01"),
        (["article-3", "article-4"], "hives under Article 1", "2031-05-01", "2033-05-01"),
    ]


def test_more_time_to_comply_moves_the_start_for_those_who_are_given_it():
    grace = "Keepers of old hives shall take the necessary steps to comply with Article 3 by 1 May 2035."
    assert moves(act(GENERAL), act(GENERAL, grace)) == [
        (["article-3"], "Keepers of old hives", "2030-05-01", "2035-05-01")
    ]


@pytest.mark.parametrize(
    ("before", "after", "is_read"),
    [
        ("Article 1 shall apply from 1 May 2031.", "Article 2 shall apply from 1 May 2031.", True),
        (
            "Article 1 shall apply from 1 May 2031.",
            "Article 1, so far as it is new, shall apply from 1 May 2031.",
            False,
        ),
        ("Article 1 shall apply from 1 May 2031.", "Article 1 is put off for a year.", False),
        (
            "Article 1 applies from 1 May 2031 for bees in Article 2.",
            "Article 1 applies from 1 May 2031 for wild bees in Article 2.",
            False,
        ),
    ],
)
def test_wording_that_is_not_understood_is_known_to_be(before, after, is_read):
    assert StartComparison(act(GENERAL, before), act(GENERAL, after)).is_fully_read("article-9") is is_read


def test_an_exception_that_cannot_be_read_is_not_taken_to_be_absent():
    read, unread = (
        act(GENERAL, *points(f"Article 1 {words}.")) for words in ("applies from 1 May 2031", "waits a year")
    )
    assert moves(read, unread) == moves(unread, read) == []
    assert moves(read, act(GENERAL)) == [(["article-1"], None, "2031-05-01", "2030-05-01")]


@needs_corpus
@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("gdpr.oj", {"article-5/1": date(2018, 5, 25)}),
        (
            "dsa.oj",
            {"article-24/1": date(2024, 2, 17), "article-24/2": date(2022, 11, 16), "article-65": date(2022, 11, 16)},
        ),
        ("eidas.oj", {"article-13": date(2016, 7, 1), "article-8/3": date(2014, 9, 17), "article-6": None}),
    ],
)
def test_real_acts(name, expected):
    dates = GoverningDates(read_document(corpus_bytes(f"eu/{name}.xhtml.gz")))
    assert {key: dates.governing(dates.ancestry(key)).day for key in expected} == expected
