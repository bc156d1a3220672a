import json
from pathlib import Path

import pytest

from docuclear.base.clock import now
from docuclear.customers.coverage.suggestions import suggest_regimes
from docuclear.customers.records import ProfileSnapshot
from docuclear.law.graph.rule_binding import rulebook_of
from tests.packs import PACK, write_pack

RETAILER = json.loads((Path(__file__).parents[2] / "examples/customers/harbour-goods.json").read_text("utf-8"))
SUGGESTING = PACK + "suggest_when: [{when: keeper, reason: You keep bees.}]\n"


def suggested(home, regimes, facts, systems=None):
    """For each regime, its reason, or else the facts to ask for."""
    snapshot = ProfileSnapshot(1, now(), "", tuple(regimes), facts, systems=systems or {})
    found = suggest_regimes(rulebook_of(home).suggestions, snapshot)
    return {each.regime: each.reason or list(each.questions) for each in found}


@pytest.mark.parametrize(
    ("facts", "regimes"),
    [
        ({"offers_in_eu": True}, {"EU-GDPR"}),
        ({"established_in_eu": True}, {"EU-GDPR"}),
        ({"offers_in_uk": True}, {"UK-GDPR"}),
        ({"ai_in_eu": True, "ai_exempt": False}, {"EU-AI-ACT"}),
        ({"ai_in_eu": True, "ai_exempt": True}, set()),
        ({"uk_data_roles": ["controller"]}, {"UK-GDPR", "DUAA", "ICO-GUIDANCE"}),
        ({"uk_data_roles": ["processor"]}, {"UK-GDPR"}),
    ],
)
def test_facts_point_to_regimes(home, facts, regimes):
    assert {regime for regime, why in suggested(home, ["BEES"], facts).items() if isinstance(why, str)} == regimes


def test_the_retailer_is_told_of_the_eu_gdpr_or_asked_about_it(home):
    followed = ["eu-ai-act", "UK-GDPR", "DUAA", "ICO-GUIDANCE"]
    told = "You offer goods or services to people in the EU, or monitor them."
    assert suggested(home, followed, RETAILER) == {"EU-GDPR": told}
    unsaid = {name: value for name, value in RETAILER.items() if name != "offers_in_eu"}
    assert "offers_in_eu" in suggested(home, followed, unsaid)["EU-GDPR"]
    assert suggested(home, followed, RETAILER | {"offers_in_eu": False, "eu_branch": False}) == {}


def test_a_customer_in_another_field_is_asked_nothing_and_a_mistyped_answer_counts_as_missing(home):
    assert suggested(home, ["BEES"], {"hives": 3}) == {}
    assert "offers_in_eu" in suggested(home, ["UK-GDPR"], {"offers_in_eu": "Ireland"})["EU-GDPR"]


def test_one_system_is_enough(home):
    systems = {"chat": {"ai_in_eu": False}, "screener": {"ai_in_eu": True, "ai_exempt": False}}
    assert suggested(home, ["BEES"], {}, systems)["EU-AI-ACT"].startswith("You supply or use AI in the EU")


def test_a_private_pack_is_suggested_only_if_it_asks(home):
    write_pack(home)
    assert suggested(home, ["FLOUR"], {"hives": 3}) == {}
    write_pack(home, SUGGESTING)
    assert suggested(home, ["FLOUR"], {"hives": 3}) == {"BEES": "You keep bees."}
    write_pack(home, SUGGESTING.replace("when: keeper, reason", "when: keepr, reason"))
    assert "bees.yaml: suggest_when: " in rulebook_of(home).problems[0]
