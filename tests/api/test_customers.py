import csv
import json
import tarfile

import pytest

from docuclear.api import alerts, customer_changes, customers, findings, proof, questionnaire
from docuclear.base.errors import InputError
from docuclear.customers.layout import EVIDENCE_LOG, INTEGRITY
from docuclear.customers.store import read_folder
from docuclear.home.folder import Home
from docuclear.publishing.audit.bundle import MANIFEST, PUBLIC_KEY, SIGNATURE, pack
from docuclear.publishing.audit.signing import signing_key
from docuclear_dagster.orchestrator import DagsterOrchestrator
from tests.api.released import edit, released_home

ROUTE = "json://127.0.0.1:9/hook"  # nothing is sent to it


@pytest.fixture
def home(tmp_path):
    return released_home(tmp_path)


def actors(home, org_id="apiary"):
    return [link.get("actor") for link in read_folder(home, org_id).records(INTEGRITY)]


def test_adding_creates_the_home_types_the_facts_and_returns_its_warnings(tmp_path, capsys):
    home = Home(tmp_path / "new")
    added = customers.add_customer(home, "acme", ["NOWHERE"], {"employees": "1,200", "colour": "red"}, actor="ann")
    assert (added.regimes, added.fact_count, added.is_new) == (("NOWHERE",), 2, True)
    assert [warning[:22] for warning in added.warnings] == ["No rule uses the fact ", "No source or rule is i"]
    profile = customers.read_profile(home, "acme")
    assert (profile.facts, profile.actor) == ({"employees": 1200, "colour": "red"}, "ann")
    assert capsys.readouterr() == ("", "")


def test_the_same_profile_file_can_be_added_again(home, tmp_path):
    (path := tmp_path / "profile.yaml").write_text("hives: 2\n")
    added = [customers.add_customer(home, "acme", ["BEES"], profile_file=path, actor="ann") for _ in range(2)]
    assert [each.is_new for each in added] == [True, False]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda home: customers.add_customer(home, "acme", [], actor="ann"), "at least one regime"),
        (lambda home: customers.add_customer(home, "apiary", ["BEES"], actor="ann"), "exists already"),
        (lambda home: customers.change_profile(home, "apiary", actor="ann"), "nothing to set"),
        (lambda home: customers.change_profile(home, "apiary", {"hives": "many"}, actor="ann"), "hives"),
        (lambda home: customers.change_profile(home, "apiary", {"hives": 1}, actor=" "), "actor"),
        (lambda home: customers.attach_evidence(home, "apiary", "registr", [], actor="ann"), "mean 'register'"),
        (lambda home: customers.read_profile(home, "apiary", snapshot=0), "no snapshot 0"),
        (lambda home: customers.read_profile(home, "../apiary"), "not a valid customer id"),
        (lambda home: findings.list_findings(home, "apiary", run=1, on="2030-01-01"), "cannot go with"),
        (lambda home: customer_changes.list_changes(home, "apiary", run=9), "no run 9"),
        (lambda home: proof.verify_folders(home, "apiarry"), "mean 'apiary'"),
        (lambda home: questionnaire.save_answers(home, "apiary", {"hivs": 1}, actor="ann"), "mean 'hives'"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(home, call, message):
    before = actors(home)
    with pytest.raises(InputError, match=message):
        call(home)
    assert actors(home) == before


def test_a_chain_without_actors_is_extended_with_them(home, tmp_path):
    assert set(actors(home)) == {None}
    assert customers.change_profile(home, "apiary", {"hives": 3}, actor="ann").snapshot is None
    edited = customers.change_profile(home, "apiary", {"hives": 4}, actor="ann").snapshot
    (form := tmp_path / "form.txt").write_text("registered")
    customers.attach_evidence(home, "apiary", "register", [form], actor="bob")
    saved_by = [customers.read_profile(home, "apiary", snapshot=number).actor for number in (1, edited, edited + 1)]
    assert saved_by == [None, "ann", "bob"]
    assert proof.verify_folders(home).ok
    assert not any(name in home.decisions_path.read_text() for name in ('"ann"', '"bob"', "apiary"))


def test_an_edited_actor_is_caught_in_a_folder_and_in_a_bundle(home, tmp_path):
    customers.change_profile(home, "apiary", {"hives": 4}, actor="ann")
    exported = proof.export_bundle(home, "apiary", out=tmp_path / "bundle.tar.gz", actor="ann")
    assert proof.verify_bundle(tmp_path / "bundle.tar.gz", key=exported.key).ok
    with tarfile.open(exported.path) as tar:
        files = {m.name: tar.extractfile(m).read() for m in tar if m.name not in (MANIFEST, SIGNATURE, PUBLIC_KEY)}
    files[f"customer/{INTEGRITY}"] = files[f"customer/{INTEGRITY}"].replace(b'"ann"', b'"bob"')
    (signed_again := tmp_path / "edited.tar.gz").write_bytes(pack(files, signing_key(home)))
    assert "integrity.nosql was edited" in proof.verify_bundle(signed_again).problems[0]
    edit(home.customers_folder / "apiary" / INTEGRITY, b'"ann"', b'"bob"')
    assert "integrity.nosql was edited" in proof.verify_folders(home, "apiary").problems[0]


def test_an_export_records_its_actor_and_leaves_the_next_bundle_the_same(home):
    first, second = (proof.export_bundle(home, "apiary", actor=actor) for actor in ("ann", "bob"))
    assert first == second
    entries = map(json.loads, (home.customers_folder / "apiary" / "activity.nosql").read_text().splitlines())
    assert [(entry["actor"], entry["sha256"]) for entry in entries] == [("ann", first.sha256), ("bob", first.sha256)]


def test_answers_narrow_the_questions_and_are_saved_as_one_snapshot(home):
    asked = questionnaire.read_questionnaire(home, "apiary", upcoming=True)
    assert {question.fact for question in asked.questions()} == {"fines_budgeted", "labelled"}
    assert asked.questions({"labelled": True}, skipped={"fines_budgeted"}) == []
    update = questionnaire.save_answers(home, "apiary", {"labelled": "yes", "registered": "not sure"}, actor="ann")
    profile = customers.read_profile(home, "apiary")
    assert (profile.number, profile.reason, profile.actor) == (update.snapshot, "questionnaire", "ann")
    assert (profile.facts["labelled"], profile.facts["registered"]) == (True, False)


def test_findings_and_changes_are_records_that_export_as_sheets(home, tmp_path):
    listed = findings.export_findings(home, "apiary", tmp_path / "findings.csv")
    assert {finding.rule_id: finding.outcome for finding in listed.findings}["register"] == "gap"
    changes = customer_changes.export_changes(home, "apiary", tmp_path / "changes.csv").changes
    assert [change.source_id for change in changes if change.findings] == ["bees"]
    for name, rows in (("findings", listed.findings), ("changes", changes)):
        with (tmp_path / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            assert len(list(csv.DictReader(file))) == len(rows)


@pytest.mark.pipeline
def test_a_customer_is_behind_until_it_is_assessed_in_the_actors_name(home):
    customers.change_profile(home, "apiary", {"registered": True}, actor="ann")
    assert "may be out of date" in findings.list_findings(home, "apiary").warnings[0]
    assert "may be out of date" in findings.write_customer_report(home, "apiary", actor="ann").warnings[0]
    assert customers.list_customers(home).customers[0].state == "behind"
    run = findings.assess_customer(home, "apiary", DagsterOrchestrator(), actor="bob")
    assert (run.reassessed, [each.rule_id for each in run.result.resolved]) == (True, ["register"])
    assert actors(home)[-1] == "bob"
    assert not findings.assess_customer(home, "apiary", DagsterOrchestrator(), actor="bob").reassessed


def test_a_damaged_folder_hides_no_other_customer(home):
    customers.add_customer(home, "zed", ["BEES"], actor="ann")
    edit(home.customers_folder / "apiary" / "findings.table", b"|gap|", b"|met|")
    damaged, other = customers.list_customers(home).customers
    assert (damaged.is_damaged, damaged.state, other.regimes) == (True, "failed", ("BEES",))
    assert "findings.table was edited" in damaged.error


def test_a_change_of_routes_is_chained_without_its_address(home):
    for _ in range(2):
        assert [each.route for each in alerts.add_customer_route(home, "apiary", ROUTE, actor="ann").routes] == [
            "route-1"
        ]
    assert [each.org_id for each in alerts.list_routes(home).routes] == ["apiary"]
    assert alerts.remove_customer_route(home, "apiary", "route-1", actor="bob").routes == []
    folder = read_folder(home, "apiary")
    logged = [(entry["kind"], entry["actor"]) for entry in folder.records(EVIDENCE_LOG) if "route" in entry]
    assert logged == [("route_added", "ann"), ("route_removed", "bob")]
    assert b"127.0.0.1" not in folder.contents[EVIDENCE_LOG]
    assert alerts.send_alerts(home, actor="ann") == alerts.SentAlerts(0, 0, [])


def test_a_damaged_customers_route_can_still_be_removed(home):
    alerts.add_customer_route(home, "apiary", ROUTE, name="chat", actor="ann")
    edit(home.customers_folder / "apiary" / "findings.table", b"|gap|", b"|met|")
    assert alerts.remove_customer_route(home, "apiary", "chat", actor="bob").routes == []
    assert json.loads((home.customers_folder / "apiary" / "activity.nosql").read_text())["actor"] == "bob"
