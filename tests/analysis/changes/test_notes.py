import pytest

from docuclear.analysis.changes.callouts import callouts
from docuclear.analysis.changes.compare import compare, entities_of
from docuclear.analysis.changes.notes import with_notes
from docuclear.documents.document import Document
from docuclear.documents.reading.formats import read_document
from docuclear.documents.reading.tree import Node, freeze
from tests.corpus import corpus_bytes, needs_corpus
from tests.publisher import page

LOG = "The keeper shall keep a log of every inspection."
FEE = "The fee is payable to the inspector each spring."


def law(*nodes, **facts):
    return Document("Bees Regulation", "test", freeze(list(nodes)), **facts)


def article(label, *content, heading=None, **options):
    return Node("article", label, heading, list(content), **options)


def points(*texts):
    return [Node("point", label, content=[text]) for label, text in zip("abcd", texts, strict=False)]


def notes(old, new):
    changes = with_notes(old, new, compare(entities_of(old), entities_of(new)))
    return {(change.entity.citation, change.change): change.note for change in changes if not change.silent}


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (
            "It applies from 2 August 2026.",
            "It applies from 2 December 2027.",
            ["Date: 2 August 2026 → 2 December 2027"],
        ),
        ("A fine of EUR 15 000 000.", "A fine of EUR 35 000 000.", ["Amount: EUR 15 000 000 → EUR 35 000 000"]),
        ("Up to £17.5 million or 4%.", "Up to £20 million or 4%.", ["Amount: £17.5 million → £20 million"]),
        ("Within seventy-two hours.", "Within 24 hours.", ["Amount: seventy-two hours → 24 hours"]),
        ("Within 1 month.", "Within one month.", []),
        ("Fewer than 250 staff.", "Fewer than 750 staff.", ["Figure: 250 → 750"]),
        ("As in Articles 13 and 14(2).", "As in Articles 13 and 15(3).", []),
        ("The keeper may notify.", "The keeper shall notify.", ["may → shall", "Obligation added"]),
        ("The keeper shall sell it.", "The keeper shall not sell it.", ["shall → shall not", "Negation added"]),
        ("Hives that are not listed.", "Hives that are listed.", ["Negation dropped"]),
        ("Done in spring.", "Done no later than spring.", []),
        (f"{FEE} {LOG}", FEE, ["Obligation dropped"]),
        ("A large hive.", "A big hive.", []),
        ("Under Article 5, 30 days after.", "Under Article 5, 60 days after.", ["Amount: 30 days → 60 days"]),
        ("On the twentieth day.", "On the third day.", ["Amount: twentieth day → third day"]),
        ("Large (5 000 hives).", "Large (6 000 hives).", ["Figure: 5 000 → 6 000"]),
        ("Over 1,000 hives.", "Over 1 000 hives.", []),
        ("WE SHALL PAY.", "WE SHALL NOT PAY.", ["SHALL → SHALL NOT", "Negation added"]),
        ("Selling is lawful.", "Selling is unlawful.", ["lawful → unlawful"]),
        ("Sold without consent.", "Sold with consent.", ["without → with"]),
    ],
)
def test_callouts(before, after, expected):
    assert callouts(before, after) == expected


def test_a_repeal_is_removed():
    new = law(article("1", repealed=True), article("2", FEE))
    assert notes(law(article("1", LOG), article("2", FEE)), new) == {
        ("Article 1", "removed"): "Repealed. Obligation dropped."
    }


def test_a_renumbered_article_says_so_and_adds_no_obligation():
    assert notes(law(article("4", LOG)), law(article("4a", LOG))) == {
        ("Article 4", "removed"): "Renumbered as Article 4a.",
        ("Article 4a", "added"): "Renumbered from Article 4, with the same wording.",
    }


def test_points_pushed_down_by_a_new_one():
    old = law(article("1", "The keeper shall:", *points("feed the bees;", "pay the fee.")))
    new = law(article("1", "The keeper shall:", *points("feed the bees;", "label the honey;", "pay the fee.")))
    assert notes(old, new) == {
        ("Article 1(b)", "changed"): "The former wording is now Article 1(c). Obligation added.",
        ("Article 1(c)", "added"): "Renumbered from Article 1(b), with the same wording.",
    }


def test_a_paragraph_moved_to_another_article_but_not_a_stock_sentence():
    def act(first, second, third):
        texts = enumerate([first, second, third], start=1)
        return law(
            *(article(str(n), "Rules.", *([Node("paragraph", "1", content=[t])] if t else [])) for n, t in texts)
        )

    assert notes(act(FEE, None, None), act(None, FEE, None)) == {
        ("Article 1(1)", "removed"): "Moved to Article 2(1).",
        ("Article 2(1)", "added"): "Moved from Article 1(1), with the same wording.",
    }
    assert set(notes(act(FEE, None, FEE), act(None, FEE, FEE)).values()) == {None}


def test_an_article_moved_between_chapters_and_one_taken_in_by_a_new_chapter():
    def chapters(*held):
        return law(
            *(Node("chapter", "I" * n, content=[article(a, a) for a in labels]) for n, labels in enumerate(held, 1))
        )

    assert notes(chapters("12", "3"), chapters("1", "23")) == {
        ("Article 2", "changed"): "Moved from Chapter I to Chapter II."
    }
    assert notes(chapters("123"), chapters("1", "23")) == {
        ("Chapter II", "added"): "Article 2, Article 3 moved into it."
    }


def test_renamed_headings():
    assert notes(law(article("1", FEE, heading="Fees")), law(article("1", FEE, heading="Charges"))) == {
        ("Article 1", "changed"): "Heading renamed from “Fees”."
    }
    assert notes(read_document(page()), read_document(page().replace(b"Swarms", b"Swarming"))) == {
        ("Swarms", "removed"): "Heading renamed to “Swarming”.",
        ("Swarming", "added"): "Heading renamed from “Swarms”, with the same wording.",
    }


def test_the_instrument_is_the_one_marked_on_the_provision_and_is_never_guessed():
    old = law(article("1", "Old.", amended_by=["A"]), article("2", "Old."), amended_by=("A",))
    new = law(article("1", "New.", amended_by=["A", "B"]), article("2", "New."), amended_by=("A", "B", "C"))
    assert notes(old, new) == {("Article 1", "changed"): "Amended by B.", ("Article 2", "changed"): None}


@needs_corpus
def test_the_ai_acts_postponement():
    old, new = (read_document(corpus_bytes(f"eu/ai-act.{name}.xhtml.gz")) for name in ("oj", "cons-2026-07-27"))
    found = notes(old, new)
    assert found["Article 113(c)", "changed"].startswith("Date: 2 August 2027 → 2 December 2027, 2 August 2028.")
    assert found["Article 4a(1)(a)", "added"].startswith("Moved from Article 10(5)(a)")
    assert all("1744" in note for note in found.values())
