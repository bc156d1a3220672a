import json

import pytest

from docuclear import Timeline
from docuclear.customers.amendments import read_changes
from docuclear.customers.profiles import add_customer
from docuclear.home.decisions import decisions_of
from docuclear.law.timeline import store
from tests.driving import snapshot, sync, watch
from tests.publisher import act, page
from tests.tracking import Tracked

CALM, CAREFUL = "You should inspect each hive calmly.", "You should inspect each hive with care."
NOISE = {"reason": "Only the style differs.", "ruling": "noise"}
MATERIAL = {"reason": "It asks for more.", "ruling": "material"}


def see(home, publisher, *advice):
    if not home.ledger.read().sources:
        watch(home, publisher.serve("guide", b""), "guide", "BEES", "guidance")
    for words in advice:
        publisher.serve("guide", page(words))
        sync(home)
    return Timeline(home.root).query_timeline().select("materiality", "decided_by", "note").rows()


@pytest.mark.parametrize(
    "clear",
    [
        "You must inspect each hive calmly.",
        "You should not inspect each hive calmly.",
        "You should inspect each hive calmly by 1 May 2027.",
        "You should inspect each hive calmly within 7 days.",
    ],
)
def test_code_rules_on_the_clear_cases(home, publisher, model, clear):
    ((materiality, decided_by, _),) = see(home, publisher, CALM, clear)
    assert (materiality, decided_by, model.requests) == ("material", "code", [])


def test_with_no_judge_the_rest_is_notable(home, publisher):
    assert see(home, publisher, CALM, CAREFUL) == [("notable", "code", None)]


def test_the_judge_rules_with_structured_output_and_a_key(home, publisher, model, monkeypatch):
    monkeypatch.setenv("DOCUCLEAR_JUDGE_API_KEY", "sesame")
    model.answers = [MATERIAL]
    assert see(home, publisher, CALM, CAREFUL) == [("material", "agent", "It asks for more.")]
    assert model.asked[0]["changed"] == {"text": {"from": CALM, "to": CAREFUL}}
    shape = model.requests[0]["response_format"]["json_schema"]["schema"]
    assert (shape["properties"]["ruling"]["enum"], model.keys) == (["material", "noise"], ["Bearer sesame"])
    assert not [path for path, data in snapshot(home.root).items() if b"sesame" in data]


def test_noise_is_lowered_and_logged_and_reaches_customers_and_is_never_asked_twice(home, publisher, model):
    add_customer(home, "apiary", ["BEES"])
    model.answers = [NOISE, NOISE]
    rows = see(home, publisher, CALM, CAREFUL, CALM, CAREFUL)
    assert [row[:2] for row in rows] == [("notable", "agent")] * 3 and rows[0][2] == NOISE["reason"]
    assert (len(model.requests), len(read_changes(home, "apiary"))) == (2, 3)
    assert [entry["detail"]["ruling"] for entry in decisions_of(home, "ruling")] == ["noise", "noise"]
    timeline = Timeline(home.root)
    times = timeline.sql("SELECT captured_at FROM noise ORDER BY seq")["captured_at"]
    past = (timeline.as_of("guide", when).filter(citation="Inspections")["fields"].item() for when in times)
    assert [json.loads(fields)["text"] for fields in past] == [CAREFUL, CALM, CAREFUL]


def test_a_ruling_outlives_a_crash_before_its_row(home, publisher, model, monkeypatch):
    see(home, publisher, CALM)
    model.answers = [MATERIAL]
    with monkeypatch.context() as patched:
        patched.setattr(store, "commit_manifest", lambda *_: 1 / 0)
        publisher.serve("guide", page(CAREFUL))
        sync(home, failing=["guide"])
    assert see(home, publisher) == []
    assert (see(home, publisher, CAREFUL)[0][1], len(model.requests)) == ("agent", 1)


@pytest.mark.parametrize(
    "answer", [500, 401, "I think so", {"ruling": "maybe", "reason": "x"}, {**NOISE, "reason": ""}]
)
def test_a_judge_that_fails_leaves_the_change_notable(home, publisher, model, answer):
    model.answers = [answer]
    ((materiality, decided_by, note),) = see(home, publisher, CALM, CAREFUL, CAREFUL)
    assert (materiality, decided_by, len(model.requests)) == ("notable", "code", 1)
    assert note.startswith("The judge gave no ruling")


def test_the_reason_is_bounded_and_the_ruling_is_not_left_to_chance(home, publisher, model):
    model.answers = [MATERIAL]
    see(home, publisher, CALM, CAREFUL)
    (request,) = model.requests
    reason = request["response_format"]["json_schema"]["schema"]["properties"]["reason"]
    assert (request["temperature"], reason) == (0, {"type": "string", "maxLength": 500})


def test_the_instructions_describe_the_answer_and_hold_nothing_that_would_end_it(home, publisher, model):
    model.answers = [MATERIAL]
    see(home, publisher, CALM, CAREFUL)
    instructions = model.requests[0]["messages"][0]["content"]
    assert "Answer in JSON" in instructions and '"' not in instructions


@pytest.mark.parametrize(("second", "materiality"), [(MATERIAL, "material"), (400, "notable")])
def test_a_server_that_refuses_the_bounds_is_asked_once_without_them(home, publisher, model, second, materiality):
    model.answers = [400, second]
    assert see(home, publisher, CALM, CAREFUL)[0][0] == materiality
    _, plain = map(json.dumps, model.requests)
    assert "temperature" not in plain and "maxLength" not in plain


@pytest.mark.parametrize(("reason", "cause"), [("and so on " * 50, "ran on"), ("Material.", "no reason")])
def test_a_ruling_with_no_real_reason_counts_for_nothing(home, publisher, model, reason, cause):
    model.answers = [{**NOISE, "reason": reason}]
    ((materiality, _, note),) = see(home, publisher, CALM, CAREFUL)
    assert materiality == "notable" and cause in note


def test_a_judge_that_is_down_leaves_the_change_notable(home, publisher, model):
    model.shutdown()
    model.server_close()
    assert "could not be reached" in see(home, publisher, CALM, CAREFUL)[0][2]


@pytest.mark.parametrize(("source_type", "materiality"), [("legislation", "material"), ("guidance", "notable")])
def test_legislation_is_never_put_to_the_judge(home, publisher, model, source_type, materiality):
    watch(home, publisher.serve("act", act()), source_type=source_type)
    sync(home)
    publisher.serve("act", act({"1": "“Keeper” means a person who keeps bees for gain."}))
    sync(home)
    assert (Timeline(home.root).query_timeline()["materiality"].item(), model.requests) == (materiality, [])


def test_a_text_field_goes_to_the_judge_only_when_nothing_clear_moved_with_it(home, publisher, model):
    tracked = Tracked(home, publisher, "fields:\n  terms: $.terms\n  fee: {select: $.fee, type: number}")
    model.answers = [NOISE]
    states = ("Pay by card", 1), ("Pay with a card", 1), ("Pay with cards", 2), ("Do not pay with cards", 2)
    tracked.see(*({"terms": terms, "fee": fee} for terms, fee in states))
    assert [(row["materiality"], row["decided_by"]) for row in tracked.rows] == [
        ("notable", "agent"),
        *[("material", "code")] * 2,
    ]
    assert len(model.requests) == 1
