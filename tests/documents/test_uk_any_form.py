"""One law gives one document, whichever markup it comes in."""

import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docuclear.base.errors import UnreadableError
from docuclear.documents.reading.formats import read_document
from tests.documents.outcomes import amendments
from tests.documents.uk_markups import AMENDER, DOTS, MARKUPS, Definition, Quote, Table, Unit, clml, wording

each_markup = pytest.mark.parametrize("markup", MARKUPS)


def bees_act(duty="must"):
    feed = Unit("P3", "a", "", ("feed—", Unit("P4", "i", "", ("each bee, and",))))
    points = (feed, Unit("P3", "b", "", ("count them,",), amended=True))
    keeper = Definition("“keeper” means—", ("an owner, or", "a tenant."))
    subsections = (
        Unit("P2", "1", "", (f"A keeper {duty}—", *points, "every day.")),
        Unit("P2", "2", "", (DOTS,), amended=True),
        Unit("P2", "3", "", ("In this section—", keeper)),
    )
    quoted = Quote((Unit("P1", "9", "Hives", (Unit("P2", "1", "", ("Paint the roof.",)),)),))
    sections = (Unit("P1", "1", "Duties", subsections), Unit("P1", "1A", "Amendment", ("Insert—", quoted)))
    fees = Unit("P1", "1", "", (Unit("P2", "1", "", ("The fees are—", Table((("Hive", "£5"), ("Swarm", "£9"))))),))
    return (
        Unit("Part", "1", "Bees", (Unit("Pblock", "", "Keeping", sections),)),
        Unit("Schedule", "1", "Fees", (fees,)),
    )


@each_markup
def test_a_short_act_is_read_alike(markup):
    document = read_document(MARKUPS[markup](bees_act()))
    assert document.format == markup
    assert (document.title, document.identifier) == ("Bees Act 2030", "ukpga/2030/1")
    assert (document.effective_on, document.amended_by) == ("2031-05-01", (AMENDER,))
    assert {p.citation: p.text for p in document.provisions if p.text} == {
        "section 1(1)": "A keeper must—\nevery day.",
        "section 1(1)(a)": "feed—",
        "section 1(1)(a)(i)": "each bee, and",
        "section 1(1)(b)": "count them,",
        "section 1(3)": "In this section—\n“keeper” means—\n(a) an owner, or\n(b) a tenant.",
        "section 1A": "Insert—\n“Hives\n9 (1) Paint the roof.”.",
        "Schedule 1 paragraph 1(1)": "The fees are—\nHive | £5\nSwarm | £9",
    }
    amended = [(p.citation, p.repealed, p.amended_by) for p in document.provisions if p.amended_by]
    assert amended == [("section 1(1)(b)", False, (AMENDER,)), ("section 1(2)", True, (AMENDER,))]
    assert document.provisions == read_document(clml(bees_act())).provisions


@each_markup
def test_one_changed_word_is_one_row_across_markups(markup):
    changes = amendments(read_document(clml(bees_act())), read_document(MARKUPS[markup](bees_act("may"))))
    assert [(change.entity.citation, change.change) for change in changes] == [("section 1(1)", "changed")]


@each_markup
def test_a_file_cut_off_anywhere_in_its_law_is_refused(markup):
    data = MARKUPS[markup](bees_act())
    for length in range(data.index(b"PART 1"), len(data), 23):
        with pytest.raises(UnreadableError, match="cut off"):
            read_document(data[:length])


@each_markup
def test_a_file_without_provisions_is_refused(markup):
    with pytest.raises(UnreadableError, match="no legal text"):
        read_document(MARKUPS[markup](()))


@each_markup
def test_an_external_entity_is_never_loaded(markup, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("honeycomb")
    data = MARKUPS[markup](bees_act("must &leak;")).removeprefix(b"<!DOCTYPE html>")
    declared = f'<!DOCTYPE law [<!ENTITY leak SYSTEM "{secret.as_uri()}">]>'.encode()
    try:
        outcome = repr(read_document(declared + data))
    except UnreadableError as refusal:
        outcome = str(refusal)
    assert "honeycomb" not in outcome


@st.composite
def acts(draw):
    """An act in which no word occurs twice."""
    serial = count()

    def words():
        return " ".join(f"w{next(serial)}" for _ in range(draw(st.integers(1, 3))))

    def some(labels):
        return labels[: draw(st.integers(1, len(labels)))]

    def provision(level, label, titled=False, quoted=False):
        shapes = ["text"] + ["children", "sandwich"] * (level < 4) + ["quote"] * (level < 3 or not quoted)
        shape = draw(st.sampled_from(shapes + ["repealed", "table", "definition"] * (not quoted)))
        if shape in ("children", "sandwich"):
            below = draw(st.sampled_from([2, 3])) if level == 1 else level + 1
            labels = {2: ["1", "1A"], 3: ["a", "aa"], 4: ["i", "ii"]}[below]
            content = [provision(below, inner, quoted=quoted) for inner in some(labels)]
            content = [words(), *content, words()] if shape == "sandwich" else content
        elif shape == "quote" and not quoted:
            inner = draw(st.integers(1, 3))
            content = [f"{words()}—", Quote((provision(inner, "z" if inner == 3 else "7", inner == 1, quoted=True),))]
        elif shape == "table":
            content = [f"{words()}—", Table(((words(), words()), (words(), words())))]
        elif shape == "definition":
            content = [f"{words()}—", Definition(f"“{words()}” {words()}", tuple(words() for _ in some("ab")))]
        else:
            content = [DOTS if shape == "repealed" else words()]
        return Unit(f"P{level}", label, words() if titled else "", tuple(content), not quoted and draw(st.booleans()))

    def grouped(provisions):
        return (Unit("Pblock", "", words(), provisions),) if draw(st.booleans()) else provisions

    units = [
        Unit("Part", part, words(), grouped(tuple(provision(1, part + end, True) for end in some(["", "A"]))))
        for part in some("12")
    ]
    if draw(st.booleans()):
        units.append(Unit("Schedule", "1", words(), grouped(tuple(provision(1, label) for label in some("12")))))
    return units


@pytest.mark.slow
@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(acts())
def test_every_word_is_read_once_and_into_the_same_provision(act):
    written = sorted(re.findall(r"w\d+", " ".join(wording(act))))
    documents = {markup: read_document(write(act)) for markup, write in MARKUPS.items()}
    for markup, document in documents.items():
        read = " ".join(f"{p.heading} {p.text}" for p in document.provisions)
        assert sorted(re.findall(r"w\d+", read)) == written, markup
        assert document.provisions == documents["clml"].provisions, markup
