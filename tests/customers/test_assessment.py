import json
from datetime import UTC, datetime

from docuclear import Graph
from docuclear.customers.amendments import read_changes
from docuclear.customers.findings import findings_of, latest_assessment
from docuclear.customers.layout import FILES, GAPS, folder_of
from docuclear.customers.profiles import add_customer, attach_evidence, change_profile
from docuclear.customers.store import read_folder
from docuclear.home.decisions import decisions_of
from docuclear.operations.pipeline.backlog import customers_behind, graph_is_behind, rule_problems
from docuclear.operations.pipeline.customers import update_customers
from tests.driving import Command, snapshot, sync, watch
from tests.packs import PACK, write_pack
from tests.publisher import act, page

SOONER = {"2": "A keeper must register each hive within 10 days."}


def latest(home, org_id="apiary"):
    folder = read_folder(home, org_id)
    run = latest_assessment(folder)
    return run, {finding.rule_id: finding for finding in findings_of(folder, run)}


def moved(group):
    return [(d.rule_id, d.before, d.after, d.why) for d in group]


def test_each_rule_has_a_finding_and_each_gap_its_recommendation(assessed):
    _, findings = latest(assessed)
    outcomes = {rule_id: finding.outcome for rule_id, finding in findings.items()}
    assert outcomes == {"register": "gap", "label": "not_yet_applicable", "fines": "unknown"}
    assert not any(finding.needs_review for finding in findings.values())
    trace = findings["fines"].trace
    assert (trace.facts_used, trace.facts_missing) == ({"hives": 3, "registered": False}, ["fines_budgeted"])
    (gap,) = read_folder(assessed, "apiary").records(GAPS)
    assert (gap["ruleId"], gap["recommendation"]) == ("register", "Register them.")


def test_nothing_is_written_while_nothing_that_concerns_it_moves(assessed, publisher):
    before = snapshot(assessed.customers_folder)
    watch(assessed, publisher.serve("guide", page()), "guide", "OTHER", "guidance")
    write_pack(assessed, PACK.replace("BEES", "WASPS").replace("- id: ", "- id: w").replace("keeper", "k"), "wasps")
    sync(assessed)
    assert rule_problems(assessed) == []
    assert change_profile(assessed, "apiary", {"hives": 3}) is None
    assert update_customers(assessed, ["apiary"])[0].error is None
    assert snapshot(assessed.customers_folder) == before


def test_a_run_says_what_a_new_fact_resolved_and_opened(assessed):
    change_profile(assessed, "apiary", {"registered": True})
    sync(assessed)
    run, _ = latest(assessed)
    assert (run.run, run.snapshot, run.result.why) == (2, 2, ["the profile moved from snapshot 1 to 2"])
    assert moved(run.result.resolved) == [("register", "gap", "met", ["registered: no → yes"])]
    assert moved(run.result.changed) == [("fines", "unknown", "not_applicable", ["registered: no → yes"])]
    change_profile(assessed, "apiary", {"registered": False})
    sync(assessed)
    assert moved(latest(assessed)[0].result.new) == [("register", "met", "gap", ["registered: yes → no"])]


def test_a_gap_whose_fact_is_forgotten_is_not_resolved(assessed):
    change_profile(assessed, "apiary", {"registered": None})
    sync(assessed)
    result = latest(assessed)[0].result
    assert (result.resolved, result.changed[0].after) == ([], "unknown")


def test_an_application_date_brings_one_run_on_the_day(assessed):
    change_profile(assessed, "apiary", {"labelled": False})
    sync(assessed)
    eve, day = datetime(2090, 5, 31, 23, 59, tzinfo=UTC), datetime(2090, 6, 1, tzinfo=UTC)
    assert (customers_behind(assessed, eve), customers_behind(assessed, day)) == ([], ["apiary"])
    update_customers(assessed, ["apiary"], day)
    why = ["it applies from 2090-06-01"]
    assert moved(latest(assessed)[0].result.new) == [("label", "not_yet_applicable", "gap", why)]
    assert customers_behind(assessed, datetime(2099, 1, 1, tzinfo=UTC)) == []


def test_an_amendment_flags_its_rule_until_a_logged_review(assessed, publisher):
    publisher.serve("act", act(SOONER))
    sync(assessed)
    run, findings = latest(assessed)
    assert [rule_id for rule_id, finding in findings.items() if finding.needs_review] == ["register"]
    assert moved(run.result.changed) == [("register", "gap", "gap", ["Bees Act, section 2 was reworded"])]

    docuclear = Command(assessed.root)
    assert "[-30-] {+10+}" in docuclear("rules", "review", "--regime", "bees").stdout
    assert not graph_is_behind(assessed)
    assert docuclear.json("rules", "review", "register", "--note", "Still holds.")["pinned"] == ["register"]
    assert decisions_of(assessed, "rule_review")[-1]["detail"]["note"] == "Still holds."
    sync(assessed)
    assert not latest(assessed)[1]["register"].needs_review

    publisher.serve("act", act())
    sync(assessed)
    assert latest(assessed)[1]["register"].needs_review


def test_a_change_names_the_findings_that_it_touches_directly_or_through_a_reference(assessed, publisher):
    publisher.serve("act", act(SOONER | {"4": "This Act extends to Wales."}))
    sync(assessed)
    assert {row["citation"]: row["findings"] for row in read_changes(assessed, "apiary")} == {
        "section 2": [
            {"ruleId": "fines", "outcome": "unknown", "via": "section 3"},
            {"ruleId": "register", "outcome": "gap", "via": None},
        ],
        "section 4": [],
    }


def test_a_repealed_provision_still_touches_the_rules_that_rested_on_it(assessed, publisher):
    publisher.serve("act", act({"2": None}))
    sync(assessed)
    (change,) = read_changes(assessed, "apiary")
    assert [touch["ruleId"] for touch in change["findings"]] == ["fines", "register"]
    assert [each.why for each in latest(assessed)[0].result.changed] == [["Bees Act, section 2 was removed"]]
    assert "cannot be pinned" in Command(assessed.root)("rules", "review", "register", status=2).stderr


def test_a_change_in_another_regime_reaches_it_only_through_a_finding(home, publisher):
    watch(home, publisher.serve("act", act()), "any-id", "FARMING")
    write_pack(home)
    add_customer(home, "apiary", ["BEES"])
    sync(home)
    publisher.serve("act", act(SOONER | {"4": "This Act extends to Wales."}))
    sync(home)
    assert [row["citation"] for row in read_changes(home, "apiary")] == ["section 2"]


def test_an_edited_rule_is_a_new_graph_version_and_a_run(assessed):
    write_pack(assessed, PACK.replace("met_when: registered", "met_when: registered or hives < 5"))
    sync(assessed)
    assert moved(latest(assessed)[0].result.resolved) == [("register", "gap", "met", ["the rule was edited"])]
    graph = Graph(assessed.root)
    assert graph.rules("bees", "section 2")["met_when"].to_list() == ["registered or hives < 5"]
    assert Graph(assessed.root, graph.version - 1).rules("bees", "section 2")["met_when"].to_list() == ["registered"]


def test_a_broken_pack_is_reported_and_keeps_its_last_good_rules(assessed):
    write_pack(assessed, PACK.replace("met_when: registered", "met_when: registred"))
    failed = Command(assessed.root)("sync", status=1).stderr
    assert "rules/bees.yaml: rule register: There is no fact or condition 'registred'. Did you mean" in failed
    assert latest(assessed)[0].run == 1


def test_a_fact_that_a_later_pack_cannot_read_fails_that_customer_alone(assessed):
    add_customer(assessed, "early", ["BEES"], {"hives": "Quillfeather"})
    add_customer(assessed, "sound", ["BEES"], {"hives": "4"})
    early, sound = update_customers(assessed, customers_behind(assessed))
    assert early.error == "The fact hives takes a number. Correct it with `docuclear customer set`."
    assert (sound.error, latest(assessed, "sound")[1]["register"].trace.facts_used) == (None, {"hives": 4})


def test_with_no_source_loaded_every_finding_is_flagged_and_an_empty_profile_is_unknown(home):
    docuclear = Command(home.root)
    docuclear("customer", "add", "acme", "--regime", "EU-AI-ACT", "UK-GDPR")
    assert docuclear.json("customer", "findings", "acme") == []
    assert docuclear.json("customer", "assess", "acme")["reassessed"]
    assert not docuclear.json("customer", "assess", "acme")["reassessed"]
    findings = docuclear.json("customer", "findings", "acme")
    assert len(findings) > 50
    assert {(finding["outcome"], finding["needs_review"]) for finding in findings} == {("unknown", True)}


def test_explain_goes_down_to_the_bytes_of_that_run(assessed, publisher):
    publisher.serve("act", act(SOONER))
    sync(assessed)
    docuclear = Command(assessed.root)
    for arguments, served in (([], act(SOONER)), (["--run", 1], act())):
        (cited,) = docuclear.json("customer", "explain", "apiary", "register", *arguments)["provisions"]
        assert assessed.archive.get(cited["ledger_row"]["sha256"]) == served
        assert cited["text"].encode() in served
    assert "section 2 changed, referred to by section 3" in docuclear("customer", "explain", "apiary", "fines").stdout
    assert "Did you mean 'register'?" in docuclear("customer", "explain", "apiary", "registr", status=2).stderr
    assessed.archive.path(cited["ledger_row"]["sha256"]).write_bytes(b"")
    assert "missing or damaged" in docuclear("customer", "explain", "apiary", "register", "--run", 1, status=1).stderr


def test_a_preview_of_another_day_saves_nothing(assessed):
    write_pack(assessed, PACK.replace("severity: low", "severity: lo"))  # a faulty pack keeps its rules here too
    before = snapshot(assessed.root)
    findings = Command(assessed.root).json("customer", "findings", "apiary", "--on", "2091-01-01")
    assert {finding["ruleId"]: finding["outcome"] for finding in findings}["label"] == "unknown"
    assert snapshot(assessed.root) == before


def test_totaljs_reads_all_ten_files_as_we_do(assessed, publisher, totaljs, tmp_path):
    (tmp_path / "a|b.txt").write_text("registered")
    attach_evidence(assessed, "apiary", "register", [tmp_path / "a|b.txt"], 'line\nbreak "2026-01-01T00:00:00Z"')
    publisher.serve("act", act({"2": "A keeper must register each hive | colony %7C."}))
    sync(assessed)
    body = """return Promise.all(args.map(p => (p.endsWith('table') ? TABLE : NOSQL)('~' + p).find().promise()));"""
    read = totaljs(body, *(folder_of(assessed, "apiary") / name for name in FILES))
    folder = read_folder(assessed, "apiary")
    theirs = json.loads(read, object_hook=lambda found: found.get("$date", found))
    assert _instants(theirs) == _instants([folder.records(name) for name in FILES])
    assert [name for name, rows in zip(FILES, theirs, strict=True) if not rows] == ["agent-memory.table"]


def _instants(value):
    """Total.js hands back a Date for each timestamp."""
    if isinstance(value, dict):
        return {name: _instants(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_instants(inner) for inner in value]
    is_stamp = isinstance(value, str) and value[:2] == "20" and value.endswith("Z")
    return datetime.fromisoformat(value) if is_stamp else value


def test_an_option_that_a_pack_gains_has_not_been_answered(assessed):
    docuclear = Command(assessed.root)
    docuclear("customer", "set", "apiary", "sells=wax")
    write_pack(assessed, PACK.replace("queens]", "queens, mead]").replace("'honey' in", "'mead' in"))
    sync(assessed)
    assert latest(assessed)[1]["label"].outcome == "unknown"
    assert "sells" in [question["fact"] for question in docuclear.json("customer", "ask", "apiary")]
    docuclear("customer", "set", "apiary", "sells=wax")
    sync(assessed)
    assert latest(assessed)[1]["label"].outcome == "not_applicable"


def test_references_are_not_followed_from_a_provision_cited_for_its_date(assessed, publisher):
    write_pack(assessed, PACK.replace("cites: section 3", "cites: [{citation: section 3, for: date}]"))
    publisher.serve("act", act(SOONER))
    sync(assessed)
    assert [touch["ruleId"] for touch in read_changes(assessed, "apiary")[0]["findings"]] == ["register"]


def test_explain_shows_changes_from_before_the_rule_was_written(assessed, publisher):
    publisher.serve("act", act(SOONER))
    sync(assessed)
    write_pack(assessed, PACK.replace("id: register", "id: later"))
    sync(assessed)
    (change,) = Command(assessed.root).json("customer", "explain", "apiary", "later")["changes"]
    assert change["citation"] == "section 2"
