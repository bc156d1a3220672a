import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docuclear.analysis.redline import redline, redline_of
from docuclear.publishing.templating import marked

MARKS = {"kept": "{}", "deleted": "[-{}-]", "inserted": "{{+{}+}}"}
sentences = st.lists(st.sampled_from(["the", "keeper", "must", "of", "hive,", "6(1)", "—", "a\nb"])).map(" ".join)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("may act in 30 days", "must act in 10 days", "[-may-]{+must+} act in[- 30-]{+ 10+} days"),
        ("without delay—", "without delay or cost—", "without delay{+ or cost+}—"),
        ("Subject to this, keepers pay", "keepers pay", "[-Subject to this, -]keepers pay"),
        (
            "Keepers shall send a copy of the register to the council each spring.",
            "Keepers shall display one notice of the inspection beside the gate at all times.",
            "Keepers shall[- send a copy of the register to the council each spring-]"
            "{+ display one notice of the inspection beside the gate at all times+}.",
        ),
        ("bees\nthe queen", "bees\nthe drone\nthe queen", "bees{+\nthe drone+}\nthe queen"),
        ("hives or skeps", "hives that are used or kept as skeps", "hives{+ that are used+} or{+ kept as+} skeps"),
    ],
)
def test_a_redline_reads_as_a_lawyers_would(before, after, expected):
    assert "".join(MARKS[edit].format(text) for edit, text in redline(before, after)) == expected


@given(sentences, sentences)
def test_a_redline_spells_both_texts(before, after):
    spans = redline(before, after)
    assert "".join(text for edit, text in spans if edit != "deleted") == after
    assert "".join(text for edit, text in spans if edit != "inserted").split() == before.split()


def test_marked_words_stay_text():
    assert marked(redline("<b> a", "<b> <i>")) == "&lt;b&gt; <del>a</del> <ins>&lt;i&gt;</ins>"


@given(sentences, sentences)
def test_hiding_one_side_leaves_the_other_with_no_stray_space(before, after):
    for hidden, text in {"ins": before, "del": after}.items():
        shown = re.sub(f"(?s)<{hidden}>.*?</{hidden}>|</?(ins|del)>", "", marked(redline(before, after)))
        assert shown.split() == text.split()


def test_a_list_shows_each_item_that_was_added_or_removed():
    spans = redline_of({"from": ["wax", "mead", "mead", "mead"], "to": ["honey", "mead", "wax"]})
    assert "".join(MARKS[edit].format(text) for edit, text in spans).split() == ["[-mead-]", "[-mead-]", "{+honey+}"]
