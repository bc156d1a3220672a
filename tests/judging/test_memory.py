import json

import pytest

from docuclear.customers.layout import AGENT_MEMORY, FINDINGS
from docuclear.customers.profiles import add_customer, change_profile
from docuclear.customers.store import read_folder
from docuclear.customers.verification import verify_customers
from docuclear.pipeline.backlog import customers_behind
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


def test_only_notable_changes_are_weighed_and_only_for_those_who_opted_in(home, model, tracked):
    model.answers = [RELEVANT]
    tracked.see(fee(40), fee(50), fee(50, "<u>New hive forms</u>"), fee(50, "<u>New hive forms</u>"))
    (row,) = memory(home)
    assert (row["id"], row["decision"], row["reasoning"]) == ("fees#2", "relevant", RELEVANT["reasoning"])
    assert len(row["embedding"]) == 256
    assert (model.asked[0]["organisation"]["hives"], len(model.asked), memory(home, "private")) == (3, 1, [])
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
