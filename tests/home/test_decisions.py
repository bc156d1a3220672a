import os

import pytest

from docuclear.base.errors import StoreError
from docuclear.customers.anchors import Anchors, log_anchors
from docuclear.customers.chain import Anchor
from docuclear.home.decisions import append_decision, decision_log_problems, decisions_of, log_decision


def numbers(home):
    return [entry["detail"]["n"] for entry in decisions_of(home, "hold")]


def test_an_append_leaves_the_file_and_its_lines_in_place(home):
    log_decision(home, "hold", {"n": 1})
    before, inode = home.decisions_path.read_bytes(), home.decisions_path.stat().st_ino
    log_decision(home, "accept", {"n": 2, "kind": "hold"})
    for number in (2, 1, 2):
        log_decision(home, "hold", {"n": number})
    assert (numbers(home), decision_log_problems(home)) == ([1, 2], [])
    assert home.decisions_path.read_bytes().startswith(before)
    assert home.decisions_path.stat().st_ino == inode


@pytest.mark.parametrize("earlier", [[], [1]])
def test_an_append_that_is_cut_anywhere_is_no_tampering_and_loses_nothing(home, monkeypatch, earlier):
    states = []
    for number in earlier:
        append_decision(home, "hold", {"n": number})
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: states.append(home.decisions_path.read_bytes()))
        append_decision(home, "hold", {"n": 2})
    dead, whole = states[:2]
    start = dead.rfind(b"\n") + 1
    remains = [(dead[:size], earlier) for size in [*range(start, len(dead), 17), len(dead)]]
    remains += [(dead[:start] + b"\0" * 40, earlier), (whole[:-1], [*earlier, 2])]
    for content, kept in remains:
        home.decisions_path.write_bytes(content)
        assert (numbers(home), decision_log_problems(home)) == (kept, [])
        append_decision(home, "hold", {"n": 3})
        assert (numbers(home), decision_log_problems(home)) == ([*kept, 3], [])


@pytest.mark.parametrize(("first_byte", "problem"), [(b"[", "line 1 is damaged"), (b"-", "line 2 was edited")])
def test_a_damaged_or_deleted_line_is_named(home, first_byte, problem):
    for number in (1, 2):
        append_decision(home, "hold", {"n": number})
    home.decisions_path.write_bytes(first_byte + home.decisions_path.read_bytes()[1:])
    assert numbers(home) == [2]
    assert problem in decision_log_problems(home)[0]


def test_anchors_are_read_only_as_far_back_as_they_are_needed(home):
    append_decision(home, "anchors", {"chains": {"oldest": "damaged"}})
    log_anchors(home, {"a": Anchor(1, "h", "s"), "b": Anchor(1, "h", "s")})
    log_anchors(home, {"a": Anchor(2, "h", "s")})
    anchors = Anchors(home)
    assert (anchors["b"].length, anchors["a"].length) == (1, 2)
    with pytest.raises(StoreError, match="damaged anchor"):
        anchors.get("oldest")
