from datetime import date
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docuclear.base.errors import InputError
from docuclear.law.rules.evaluation import Evaluator
from docuclear.law.rules.facts import Fact
from docuclear.law.rules.pack_format import read_pack
from tests.driving import Command, sync, watch
from tests.packs import PACK, write_pack
from tests.publisher import act

TODAY = date(2026, 6, 1)


def rule(applies="a", met="b", starts="2020-01-01"):
    text = f"""
        regime: R
        act: An Act
        facts: {{a: {{question: A}}, b: {{question: B}}, c: {{question: C}}}}
        rules:
          - {{id: r, title: T, cites: section 1, severity: low, recommendation: Do it,
              applies_when: "{applies}", met_when: "{met}", applies_from: {starts}}}
    """
    pack = read_pack("p", text, {}, {})
    assert pack.problems == []
    return pack.rules[0]


@pytest.mark.parametrize(
    ("facts", "starts", "outcome"),
    [
        ({"a": True, "b": True}, "2026-06-01", "met"),
        ({"a": True, "b": False}, "2026-06-01", "gap"),
        ({"a": True, "b": False}, "2026-06-02", "not_yet_applicable"),
        ({"a": False}, "2026-06-02", "not_applicable"),
        ({"a": True}, "2020-01-01", "unknown"),
        ({"b": True}, "2020-01-01", "unknown"),
        ({"a": True, "b": False}, "[{date: 2026-01-01, when: c}, {date: 2027-01-01}]", "unknown"),
        ({"a": True, "b": False, "c": True}, "[{date: 2026-01-01, when: c}, {date: 2027-01-01}]", "gap"),
        ({"a": True, "c": False}, "[{date: 2026-01-01, when: c}, {date: 2027-01-01}]", "not_yet_applicable"),
    ],
)
def test_outcomes(facts, starts, outcome):
    assert Evaluator(facts).evaluate(rule(starts=starts), TODAY).outcome == outcome


def test_the_trace_holds_every_fact_used_and_missing():
    outcome, trace = Evaluator({"a": True}).evaluate(rule("a or c", "b"), TODAY)
    assert (outcome, trace.facts_used) == ("unknown", {"a": True})
    assert (trace.facts_missing, trace.facts_needed) == (["c", "b"], ["b"])


CONDITIONS = st.recursive(
    st.sampled_from("abc"),
    lambda inner: (
        st.builds("(not {})".format, inner)
        | st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or"]), inner)
    ),
    max_leaves=6,
)


@given(CONDITIONS, CONDITIONS, st.dictionaries(st.sampled_from("abc"), st.booleans()))
def test_a_known_outcome_holds_whatever_the_missing_facts_turn_out_to_be(applies, met, facts):
    outcome, trace = Evaluator(facts).evaluate(rule(applies, met), TODAY)
    assert bool(trace.facts_needed) == (outcome == "unknown")
    for values in product([True, False], repeat=3):
        whole = dict(zip("abc", values, strict=True)) | facts
        expected = "not_applicable" if not eval(applies, {}, whole) else "met" if eval(met, {}, whole) else "gap"
        assert outcome in ("unknown", expected)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("met_when: registered", "met_when: print('x')", "Cannot read"),
        ("met_when: registered", "met_when: hives", "is of type number"),
        ("'honey' in sells", "'hony' in sells", "Did you mean 'honey'?"),
        ("'honey' in sells", "'Honey' in sells", "is of type choices. Write 'honey' for 'Honey'."),
        ("'honey' in sells", "'none' in sells", "one option at a time"),
        ("hives > 0", "hives > 'unknown'", "cannot be compared with an unknown answer"),
        ("hives > 0", "hives > '5'", "Write 5 for '5'."),
        ("keeper: hives > 0", "keeper: keeper", "defined by itself"),
        ("severity: high", "severity: grave", "not one of critical, high, medium, low"),
        ("severity: high", "severty: high", "Did you mean 'severity'?"),
        ("2090-06-01", "soon", "Write the date as"),
        ("act: Bees Act", "", "say which act"),
        ("rules:", "rules: [", "not valid YAML"),
    ],
)
def test_a_faulty_pack_names_the_fault(old, new, message):
    assert message in " ".join(read_pack("bees", PACK.replace(old, new), {}, {}).problems)


def test_a_pack_that_is_read_again_is_unaffected_by_what_the_last_caller_did_to_it():
    first = read_pack("bees", PACK, {}, {})
    first.problems.append("Another rule has this id.")
    first.facts.clear()
    again = read_pack("bees", PACK, {}, {})
    assert again.problems == [] and "hives" in again.facts


def test_a_wrong_list_of_answers_is_quoted_as_a_person_writes_it():
    fact = Fact("What do you sell?", "choices", ("honey", "wax"))
    with pytest.raises(InputError) as refused:
        fact.accept("sells", ["wax", "hony"])
    assert str(refused.value) == "The fact sells is 'wax, hony', but takes honey, wax. Did you mean 'honey'?"


def test_check_needs_no_home_and_looks_up_citations_in_one(home, tmp_path, publisher):
    (tmp_path / "mine.yaml").write_text(PACK.replace("id: label", "id: register"))
    failed = Command(None, cwd=tmp_path)("rules", "check", "mine.yaml", status=1)
    assert "Another rule has this id" in failed.stderr
    assert not (tmp_path / "data").exists()

    watch(home, publisher.serve("act", act()))
    sync(home)
    write_pack(home)
    assert Command(home.root).json("rules", "check")["ok"]
    write_pack(home, PACK.replace("section 3", "section 33"))
    assert "rule fines: section 33 is not in force" in Command(home.root)("rules", "check", status=1).stderr


@pytest.mark.parametrize("repeal", [None, ". . . . . . . ."])
def test_check_takes_the_repeal_of_a_pinned_provision_for_a_flag_and_a_typo_for_a_fault(home, publisher, repeal):
    docuclear = Command(home.root)
    watch(home, publisher.serve("act", act()))
    write_pack(home)
    sync(home)
    docuclear("rules", "review", "--all", "--regime", "BEES")
    publisher.serve("act", act({"3": repeal}))
    sync(home)
    checked = docuclear.json("rules", "check")
    assert checked["ok"] and "fines" in checked["needs_review"]
    write_pack(home, PACK.replace("section 3", '[{citation: section 33, pin: "38f6db2aa86bf1da"}]'))
    assert "rule fines: section 33 is not in force" in docuclear("rules", "check", status=1).stderr
