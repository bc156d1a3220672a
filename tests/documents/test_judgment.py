import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docuclear.base.errors import UnreadableError
from docuclear.documents.reading.formats import read_document


def judgment(*blocks, after=""):
    return (
        '<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0" xmlns:uk="urn:uk"><judgment><meta>'
        '<identification><FRBRWork><FRBRdate date="2030-02-01" name="judgment"/><FRBRname value="Bee v Wasp"/>'
        "</FRBRWork></identification><proprietary><uk:cite>[2030] UKSC 1</uk:cite></proprietary></meta>"
        f"<header><p>Before Lady Drone</p></header><judgmentBody><decision>{''.join(blocks)}</decision></judgmentBody>"
        f"{after}</judgment></akomaNtoso>"
    ).encode()


def block(number, text, more="", tag="paragraph", eid="", style=""):
    words = f'<p class="{style}">{text}</p>'
    inner = f"<intro>{words}</intro>{more}" if more else f"<content>{words}</content>"
    return f'<{tag} eId="{eid}">{f"<num>{number}</num>" if number else ""}{inner}</{tag}>'


def outline(data):
    return [(p.citation, p.parent, p.text) for p in read_document(data).provisions[1:]]


def test_a_judgment_has_its_name_citation_date_and_cover():
    document = read_document(judgment(block("1.", "I agree.")))
    assert (document.title, document.identifier, document.effective_on) == ("Bee v Wasp", "[2030] UKSC 1", "2030-02-01")
    assert [(p.unit, p.text) for p in document.provisions] == [
        ("(intro)", "Before Lady Drone"),
        ("paragraph 1", "I agree."),
    ]


def test_a_numbered_heading_is_no_paragraph_whatever_its_id():
    data = judgment(
        block("1.", "The facts", eid="para_1", style="ParaHeading1"),
        block("1.", "The hive fell.", eid="lvl_1", style="Heading2"),
        block("", '<span style="font-weight:bold">The law</span>', tag="level"),
        block("2.", "It is settled."),
        f"<level><num>C.</num><heading>Result</heading>{block('3.', 'Dismissed.')}</level>",
    )
    assert outline(data) == [
        ("The facts", None, ""),
        ("paragraph 1", "the-facts", "The hive fell."),
        ("The law", None, ""),
        ("paragraph 2", "the-law", "It is settled."),
        ("Result", None, ""),
        ("paragraph 3", "result", "Dismissed."),
    ]


def numbered(*numbers):
    return [block(f"{number}.", "Words.", eid=f"para_{number}") for number in numbers]


def citations(*blocks):
    return [citation.removeprefix("paragraph ") for citation, _, _ in outline(judgment(*blocks))]


@pytest.mark.parametrize(
    ("printed", "own"),
    [
        ((1, 2, 3), "1 2 3"),
        ((1, 2, 40, 41, 3), "1 2 3"),
        ((1, 2, 4, 5), "1 2 4 5"),
        ((1, 2, 1, 2, 3), "1 2 1 2 3"),
    ],
    ids=["no-headings", "quotation", "slip", "second-opinion"],
)
def test_the_run_of_numbers_tells_the_judges_own_paragraphs(printed, own):
    assert citations(*numbered(*printed)) == own.split()


def test_numbers_set_beside_a_paragraph_are_its_list_only_if_they_start_at_one():
    assert outline(judgment(*numbered(1, 40, 2)))[0] == ("paragraph 1", None, "Words.\n40. Words.")
    assert citations(*numbered(1, 2, 3, 1, 2, 4)) == ["1", "2", "3", "3(1)", "3(2)", "4"]


def test_a_paragraph_styled_as_a_heading_keeps_its_place_in_the_count():
    assert citations(*numbered(1), block("2.", "<i>Was it a bee?</i>"), *numbered(3)) == ["1", "2", "3"]


def test_paragraphs_are_found_in_a_level_with_no_heading():
    assert citations(*numbered(1), f"<level><num>II</num>{''.join(numbered(2, 3))}</level>")[-2:] == ["2", "3"]


def test_subparagraphs_are_cited_and_bullets_are_text():
    points = "".join(block(number, "Point.", tag="subparagraph") for number in ("(i)", "1.2", "•"))
    assert outline(judgment(block("1.", "Reasons:", points))) == [
        ("paragraph 1", None, "Reasons:\n• Point."),
        ("paragraph 1(i)", "paragraph-1", "Point."),
        ("paragraph 1.2", "paragraph-1", "Point."),
    ]


def test_quoted_paragraphs_are_text_of_the_paragraph_that_quotes_them():
    quoted = f"<block><embeddedStructure>{block('2.', 'Bees sting.')}</embeddedStructure></block>"
    data = judgment(
        block("1.", "She said:", quoted), block("“40.", "So do wasps.”"), block("", "I agree.", tag="level")
    )
    assert outline(data) == [("paragraph 1", None, "She said:\n2. Bees sting.\n“40. So do wasps.”\nI agree.")]


def test_a_footnote_is_kept_without_its_number():
    noted = 'Bees<authorialNote marker="3"><p>And drones.</p></authorialNote> sting.'
    assert outline(judgment(block("1.", noted))) == [("paragraph 1", None, "Bees sting.\nAnd drones.")]


def test_an_annex_does_not_repeat_the_paragraph_numbers():
    annex = f"<doc><mainBody><p>Annex A</p>{block('1.', 'Terms.')}</mainBody></doc>"
    data = judgment(block("1.", "See below."), after=f"<attachments><attachment>{annex}</attachment></attachments>")
    assert outline(data)[1] == ("Annex A", None, "Annex A\n1. Terms.")


def test_a_judgment_without_its_text_or_its_end_is_refused():
    with pytest.raises(UnreadableError, match="only the judgment's metadata"):
        read_document(judgment())
    with pytest.raises(UnreadableError, match="cut off"):
        read_document(judgment(block("1.", "I agree."))[:-30])


def test_an_external_entity_is_never_loaded(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("honeycomb")
    declared = f'<!DOCTYPE law [<!ENTITY leak SYSTEM "{secret.as_uri()}">]>'.encode()
    with pytest.raises(UnreadableError, match="damaged") as refusal:
        read_document(declared + judgment(block("1.", "See &leak;.")))
    assert "honeycomb" not in str(refusal.value)


# A block's tag, number, id and style, and the blocks that it holds: any mixture that a Word file might give.
LOOKS = (
    st.sampled_from(["paragraph", "subparagraph", "level"]),
    st.sampled_from(["", "1.", "2.", "3.", "40.", "(a)", "2.1", "•"]),
    st.sampled_from(["", "para_1"]),
    st.sampled_from(["", "Heading1", "Quote"]),
)
BLOCKS = st.recursive(
    st.tuples(*LOOKS, st.just([])), lambda inner: st.tuples(*LOOKS, st.lists(inner, max_size=3)), max_leaves=6
)


@pytest.mark.slow
@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.lists(BLOCKS, min_size=1, max_size=6))
def test_no_word_is_lost_or_read_twice(shapes):
    serial = count()

    def write(tag, number, eid, style, inner):
        return block(number, f"w{next(serial)}", "".join(write(*shape) for shape in inner), tag, eid, style)

    provisions = read_document(judgment(*(write(*shape) for shape in shapes))).provisions
    found = re.findall(r"w(\d+)", " ".join(f"{p.heading} {p.text}" for p in provisions))
    assert sorted(map(int, found)) == list(range(next(serial)))
    assert len({p.key for p in provisions}) == len(provisions)


def test_a_gap_in_the_count_is_not_filled_by_a_numbered_heading():
    data = judgment(*numbered(1, 3, 4), block("2.", "The law", style="Heading1"), *numbered(5))
    assert [row[0] for row in outline(data)] == ["paragraph 1", "paragraph 3", "paragraph 4", "The law", "paragraph 5"]
