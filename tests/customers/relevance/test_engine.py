"""Relevance in a home: roles from profiles and packs, findings, systems, and sources that are not acts."""

import pytest

from docuclear.api import customers
from docuclear.customers.amendments import read_changes
from docuclear.customers.law_snapshot import LawSnapshot
from docuclear.customers.profiles import add_customer, latest_snapshot
from docuclear.customers.relevance.engine import ChangeToRate
from docuclear.customers.store import read_folder
from docuclear.law.graph.rule_binding import rulebook_of
from docuclear.law.graph.versions import GraphVersions
from docuclear.law.rules.facts import GENERAL_FACTS
from tests.driving import Command, sync, watch
from tests.packs import PACK, write_pack
from tests.publisher import act, page
from tests.tracking import FEE, Tracked, fee

BEFORE = {"4": "A packer must seal each jar within 30 days.", "5": "A keeper must mark each queen within 30 days."}
AFTER = {number: text.replace("30", "10") for number, text in BEFORE.items()}
ROLES = PACK + "roles:\n  keeper: keeper\n  packer: \"'honey' in sells\"\n"


def amend(home, publisher, after=AFTER, **profiles):
    watch(home, publisher.serve("act", act(BEFORE)))
    for org_id, facts in profiles.items():
        add_customer(home, org_id, ["BEES"], facts)
    sync(home)
    publisher.serve("act", act(BEFORE | after))
    sync(home)


def rated(home, org_id, field="relevance"):
    return [row[field] for row in read_changes(home, org_id)]


@pytest.mark.parametrize("given", ["Packer; relying  party", ["relying party", "Packer"], "Packer, relying party"])
def test_roles_are_a_list_of_free_text(given):
    assert GENERAL_FACTS["acts_as"].accept("acts_as", given) == ["Packer", "relying party"]


def test_a_packs_roles_are_three_valued_and_an_edit_rates_the_changes_again(home, publisher):
    write_pack(home, ROLES)
    amend(home, publisher, apiary={"hives": 3, "sells": []}, unsure={"hives": 3})
    assert (rated(home, "apiary"), rated(home, "unsure")) == (["none", "act"], ["unknown", "act"])
    assert "(missing: sells)" in rated(home, "unsure", "reason")[0]
    write_pack(home, ROLES.replace("\"'honey' in sells\"", "keeper"))
    sync(home)
    assert rated(home, "apiary") == ["act", "act"]


def test_a_faulty_role_is_reported_and_the_pack_keeps_its_last_good_roles(home, publisher):
    write_pack(home, ROLES)
    amend(home, publisher, apiary={})
    write_pack(home, ROLES.replace("keeper: keeper\n  packer", "keeper: keper\n  packer"))
    rulebook = rulebook_of(home)
    assert "role keeper: There is no fact or condition 'keper'" in rulebook.problems[0]
    assert [term.when for term in rulebook.terms if term.pack == "bees"] == ["keeper", "'honey' in sells"]


def test_a_change_to_a_rule_that_may_apply_is_never_hidden(home, publisher):
    write_pack(home)
    after = {"2": "A keeper must register each hive within 10 days."}
    packer = {"acts_as": ["packer"]}
    amend(home, publisher, after, sure=packer | {"hives": 3}, unsure=packer, other=packer | {"hives": 0})
    assert [rated(home, org_id) for org_id in ("sure", "unsure", "other")] == [["know"], ["unknown"], ["none"]]


def test_declared_roles_settle_what_a_pack_with_roles_has_not_been_told(home, publisher):
    write_pack(home, ROLES)
    amend(home, publisher, {"2": "A keeper must register each hive within 10 days."}, shop={"acts_as": ["packer"]})
    assert rated(home, "shop") == ["none"]


def test_a_change_names_the_systems_that_it_bears_on(home, publisher):
    write_pack(home, ROLES)
    amend(home, publisher, apiary={})
    customers.change_profile(home, "apiary", {"hives": 3, "sells": "wax"}, system="field", actor="ann")
    customers.change_profile(home, "apiary", {"hives": 1, "sells": "honey"}, system="shop", actor="ann")
    sync(home)
    assert (rated(home, "apiary"), list(map(list, rated(home, "apiary", "systems")))) == (["act"] * 2, [["shop"], []])


def test_a_role_under_one_act_is_no_doubt_under_another(home, publisher):
    watch(home, publisher.serve("mead", act({"2": "A brewer must label each cask."})), "mead")
    amend(home, publisher, both={"acts_as": ["packer", "brewer"]}, slip={"acts_as": ["packer", "keper"]})
    assert (rated(home, "both"), rated(home, "slip")) == (["act", "none"], ["act", "unknown"])


def test_a_body_that_is_added_by_name_is_told(home, publisher):
    after = {"4": "A packer must seal each jar within 30 days, as must Quillfeather Honey."}
    keeper = {"acts_as": ["keeper"]}
    amend(home, publisher, after, named=keeper | {"name": "Quillfeather Honey"}, other=keeper | {"name": "Wax Works"})
    assert (rated(home, "named"), rated(home, "other")) == (["know"], ["none"])


def test_a_name_is_found_whichever_changes_were_rated_before(home, publisher):
    after = {"4": AFTER["4"], "5": "A keeper must mark each queen within 30 days, as must Quillfeather Honey."}
    amend(home, publisher, after, named={"acts_as": ["packer"], "name": "Quillfeather Honey"})
    engine = LawSnapshot(home, GraphVersions(home.graph_folder).current()).relevance
    snapshot = latest_snapshot(read_folder(home, "named"))
    one_by_one = [engine.rate([ChangeToRate(row, [])], snapshot, []) for row in read_changes(home, "named")]
    assert [rating.level for (rating,) in one_by_one] == ["act", "know"]


@pytest.mark.parametrize(
    ("advice", "level"), [("A keeper should inspect each hive daily.", "know"), ("Inspect each hive daily.", "unknown")]
)
def test_guidance_is_never_hidden(home, publisher, advice, level):
    watch(home, publisher.serve("guide", page()), source_type="guidance")
    add_customer(home, "apiary", ["BEES"], {"acts_as": ["keeper"]})
    sync(home)
    publisher.serve("guide", page(advice))
    sync(home)
    assert rated(home, "apiary") == [level]


def test_wording_in_another_language_is_named_as_the_obstacle(home, publisher):
    def french(days):
        return act({"2": f"Le détenteur doit déclarer les ruches dans les {days} jours."}).replace(b'"en"', b'"fr"')

    watch(home, publisher.serve("act", french(30)))
    add_customer(home, "apiary", ["BEES"], {"acts_as": ["packer"]})
    sync(home)
    publisher.serve("act", french(10))
    sync(home)
    assert rated(home, "apiary") == ["unknown"]
    assert "not in English" in rated(home, "apiary", "reason")[0]


def test_a_tracked_value_is_never_hidden(home, publisher):
    add_customer(home, "apiary", ["BEES"], {"acts_as": ["packer"]})
    Tracked(home, publisher, f"regime: BEES\n{FEE}").see(fee(10), fee(50))
    assert rated(home, "apiary") == ["unknown"]


def test_roles_are_read_from_a_sheet(home, tmp_path):
    sheet = tmp_path / "profile.csv"
    sheet.write_text("fact,value\nActs as,Packers; master keeper\n", encoding="utf-8")
    Command(home.root)("customer", "add", "apiary", "--regime", "BEES", "--profile", sheet)
    assert latest_snapshot(read_folder(home, "apiary")).facts == {"acts_as": ["Packers", "master keeper"]}


def test_a_rule_that_needs_review_cannot_say_that_a_changed_duty_does_not_arise(home, publisher):
    write_pack(home, ROLES.replace("applies_when: keeper\n", "applies_when: hives > 5\n"))
    amend(home, publisher, {"2": "A keeper must register each hive within 10 days."}, apiary={"hives": 3})
    assert rated(home, "apiary") == ["act"]
    Command(home.root)("rules", "review", "register", "--note", "Still only for six hives or more.")
    sync(home)
    assert rated(home, "apiary") == ["know"]
