import json

import pytest

from docuclear.customers.layout import AGENT_MEMORY, FINDINGS
from docuclear.customers.profiles import add_customer, change_profile
from docuclear.customers.store import read_folder
from docuclear.customers.verification import verify_customers
from docuclear.operations.pipeline.backlog import customers_behind
from tests.driving import Command, snapshot, sync
from tests.packs import write_pack
from tests.tracking import FEE, Tracked, fee

RELEVANT = {"reasoning": "Quillfeather keeps hives.", "decision": "relevant"}


@pytest.fixture
def tracked(home, publisher, model):
    write_pack(home)
    add_customer(home, "apiary", ["BEES"], {"name": "Quillfeather", "hives": 3, "agent_memory": True})
    add_customer(home, "private", ["BEES"], {"name": "Hushwing"})
    return Tracked(home, publisher, f"regime: BEES\nnotable_signals: u\n{FEE}")


def memory(home, org_id="apiary"):
    return read_folder(home, org_id).records(AGENT_MEMORY)


def test_only_notable_changes_are_judged_for_relevance_and_only_for_those_who_opted_in(home, model, tracked):
    model.answers = [RELEVANT]
    tracked.see(fee(40), fee(50), fee(50, "<u>New hive forms</u>"), fee(50, "<u>New hive forms</u>"))
    (row,) = memory(home)
    assert (row["id"], row["decision"], row["reasoning"]) == ("fees#2", "relevant", RELEVANT["reasoning"])
    assert len(row["embedding"]) == 256
    assert (model.asked[0]["organisation"]["hives"], len(model.asked), memory(home, "private")) == (3, 1, [])
    assert '"' not in model.requests[0]["messages"][0]["content"]  # an echo of one would end the reasoning
    assert "Hushwing" not in json.dumps(model.requests)
    assert not [path for path, data in snapshot(home.data).items() if b"Quillfeather" in data]
    assert verify_customers(home, ["apiary"]) == []
    assert "A model finds it relevant" in Command(home.root)("customer", "changes", "apiary").stdout


@pytest.mark.parametrize("setting", ["", 'embedding_model = "counter"\n'])
def test_the_nearest_earlier_decisions_are_shown_first(home, model, tracked, setting):
    home.settings_path.write_text(home.settings_path.read_text() + setting)
    vars(home).pop("settings", None)
    model.answers = [RELEVANT] * 9
    for signal in ("", "hive forms", "", "swarm warning", "", "swarm warning again"):
        tracked.see(fee(40, f"<u>{signal}</u>"))
    earlier = model.asked[-1]["earlier_decisions"]
    assert ["swarm" in json.dumps(decision["change"]) for decision in earlier] == [True, True, False]
    assert memory(home)[-1]["detail"]["embedding_model"] == ("counter" if setting else "word-counts-256")


def test_unchanged_fields_are_neither_shown_nor_compared(home, model, tracked):
    model.answers = [RELEVANT] * 3
    signals = ["Welcome", "swarm warning", "hive forms", "swarm warning again"]
    tracked.see(*(fee(40, "".join(f"<u>{signal}</u>" for signal in signals[:count])) for count in range(1, 5)))
    assert model.asked[-1]["change"]["changed"] == {"notable_signals": {"from": [], "to": ["swarm warning again"]}}
    earlier = [decision["change"]["notable_signals"]["to"] for decision in model.asked[-1]["earlier_decisions"]]
    assert earlier == [["swarm warning"], ["hive forms"]]


def test_a_long_text_is_narrowed_to_what_changed_and_fits_the_embedder(home, publisher, model, tracked):
    home.settings_path.write_text(home.settings_path.read_text() + 'embedding_model = "counter"\n')
    vars(home).pop("settings", None)
    model.answers = [500, RELEVANT]  # with no ruling, the change is notable
    terms, filler = Tracked(home, publisher, "regime: BEES\nfields:\n  terms: $.terms", "terms"), ["beekeeping"] * 300
    tracked.see(fee(40))
    terms.see(*({"terms": " ".join([*filler, word, *filler])} for word in ("hive", "swarm")))
    assert model.asked[-1]["change"]["changed"]["terms"]["to"].split() == [*filler[:20], "swarm", *filler[:20]]
    assert len(memory(home)) == 1


def test_a_failure_is_tried_again_and_no_answer_alters_a_finding(home, model, tracked):
    tracked.see(fee(40), fee(40, "<u>New hive forms</u>"))
    findings = read_folder(home, "apiary").contents[FINDINGS]
    assert (memory(home), customers_behind(home)) == ([], ["apiary"])
    model.answers = [{**RELEVANT, "decision": "not_relevant"}]
    sync(home)
    assert (len(memory(home)), customers_behind(home)) == (1, [])
    assert read_folder(home, "apiary").contents[FINDINGS] == findings


def test_opting_out_stops_it(home, model, tracked):
    change_profile(home, "apiary", {"agent_memory": False})
    tracked.see(fee(40), fee(40, "<u>New hive forms</u>"))
    assert (model.requests, customers_behind(home)) == ([], [])


def test_a_change_that_is_noise_and_not_relevant_is_still_the_customers_to_see(home, publisher, model):
    add_customer(home, "apiary", ["BEES"], {"agent_memory": True})
    tracked = Tracked(home, publisher, "regime: BEES\nfields:\n  terms: $.terms")
    model.answers = [{"reason": "Only style.", "ruling": "noise"}, {**RELEVANT, "decision": "not_relevant"}]
    tracked.see({"terms": "Pay by card"}, {"terms": "Pay with a card"})
    (row,) = Command(home.root).json("customer", "changes", "apiary")
    assert (row["materiality"], row["decided_by"], row["weighed"]["decision"]) == ("notable", "agent", "not_relevant")
