"""A customer with several systems, from the profile to every place in which its findings are shown."""

import csv

import pytest
from lxml import html

from docuclear.api import customers
from docuclear.api.findings import export_findings, list_findings, list_outcome_changes
from docuclear.api.proof import explain_finding, export_bundle, verify_bundle
from docuclear.api.questionnaire import read_questionnaire, save_answers
from docuclear.api.systems import list_systems, remove_systems
from docuclear.base.errors import InputError
from docuclear.customers.findings import assessments_of
from docuclear.customers.layout import EVIDENCE_LOG, GAPS
from docuclear.customers.store import read_folder
from docuclear.publishing.alerts.runs import notices_of
from tests.driving import Command, snapshot, sync
from tests.packs import PACK, write_pack

SCOPED = PACK.replace("aside for fines?}", "aside for fines?, scope: organisation}")


def set_facts(home, system=None, /, *, move_facts=False, **facts):
    return customers.change_profile(home, "apiary", facts, system=system, move_facts=move_facts, actor="ann")


def outcomes(home, **options):
    sync(home)
    return {finding.key: finding.outcome for finding in list_findings(home, "apiary", **options).findings}


def changes(home):
    sync(home)
    return [(c.group, c.title, c.before, c.after, c.why) for c in list_outcome_changes(home, "apiary")]


def notice(home):
    folder = read_folder(home, "apiary")
    runs = assessments_of(folder)
    return next((each.notice for each in notices_of(home, home.ledger.read(), folder, runs, len(runs) - 1)), None)


def page(home):
    return html.parse(home.customers_folder / "apiary/report.html").getroot()


@pytest.fixture
def two_sites(assessed):
    write_pack(assessed, SCOPED)
    set_facts(assessed, "orchard", move_facts=True, name="The <orchard>")
    set_facts(assessed, "roof", hives=1, registered=True, sells="wax")
    sync(assessed)
    return assessed


def test_declaring_scopes_changes_nothing_for_a_customer_who_names_no_system(assessed):
    before = snapshot(assessed.customers_folder)
    write_pack(assessed, SCOPED)
    sync(assessed)
    assert snapshot(assessed.customers_folder) == before
    assert b"system" not in b"".join(read_folder(assessed, "apiary").lines("findings.table"))


def test_a_first_system_inherits_no_answer_and_the_pooled_findings_stay(assessed):
    update = set_facts(assessed, "roof", hives=1)
    assert update.added_systems == ("roof",)
    assert "none takes hives, registered, sells from the organisation" in update.warnings[0]
    found = outcomes(assessed)
    assert (found["register", None], found["register", "roof"]) == ("gap", "unknown")
    assert notice(assessed) is None


def test_moving_the_pooled_facts_to_a_system_carries_its_gap_on(two_sites):
    assert outcomes(two_sites) == {
        ("register", "orchard"): "gap",
        ("register", "roof"): "met",
        ("label", "orchard"): "not_yet_applicable",
        ("label", "roof"): "not_applicable",
        ("fines", None): "unknown",
    }
    assert {(title, before) for _, title, before, _, _ in changes(two_sites)} == {
        ("Register each hive | colony %7C (roof)", "not assessed"),
        ("Label honey (roof)", "not assessed"),
    }
    assert notice(two_sites) is None


def test_a_new_scope_reassesses_a_customer_with_systems(two_sites):
    write_pack(two_sites)
    assert [key for key in outcomes(two_sites) if key[0] == "fines"] == [("fines", "orchard"), ("fines", "roof")]


def test_every_result_names_its_system(two_sites, tmp_path):
    set_facts(two_sites, "roof", registered=False)
    assert outcomes(two_sites, system="roof") == {("register", "roof"): "gap", ("label", "roof"): "not_applicable"}
    folder = read_folder(two_sites, "apiary")
    assert [gap["content"]["system"] for gap in folder.records(GAPS)[-2:]] == ["orchard", "roof"]
    assert folder.records(EVIDENCE_LOG)[-1]["system"] == "roof"
    assert notice(two_sites).points[0].startswith("Register each hive | colony %7C (roof) (high): met → gap.")
    export_findings(two_sites, "apiary", tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["system"], row["system_name"]) for row in rows[:2]] == [("orchard", "The <orchard>"), ("roof", "roof")]
    report = page(two_sites)
    assert "It applies to The <orchard>." in report.get_element_by_id("rule-register.orchard").text_content()
    assert "as an organisation, through The <orchard>" in report.get_element_by_id("rule-fines").text_content()
    assert {link[1:] for link in report.xpath("//a/@href") if link[0] == "#"} <= set(report.xpath("//@id"))
    listed = list_systems(two_sites, "apiary").systems
    assert [(each.system, each.outcomes["gap"]) for each in listed] == [("orchard", 1), ("roof", 1), (None, 0)]


def test_evidence_and_explanations_are_of_one_system(two_sites, tmp_path):
    (paper := tmp_path / "receipt.txt").write_text("registered")
    with pytest.raises(InputError, match="one of orchard, roof"):
        customers.attach_evidence(two_sites, "apiary", "register", [paper], actor="ann")
    with pytest.raises(InputError, match="assessed once, for the organisation"):
        explain_finding(two_sites, "apiary", "fines", system="roof")
    customers.attach_evidence(two_sites, "apiary", "register", [paper], system="roof", actor="ann")
    sync(two_sites)
    for system, registered, attached in ("roof", True, 1), ("orchard", False, 0):
        finding = explain_finding(two_sites, "apiary", "register", system=system).explanation.finding
        assert (finding.trace.facts_used["registered"], len(finding.evidence)) == (registered, attached)
    export_bundle(two_sites, "apiary", out=tmp_path / "audit.tar.gz", actor="ann")
    assert verify_bundle(tmp_path / "audit.tar.gz").ok


def test_removing_a_system_withdraws_its_gap_and_keeps_its_history(two_sites):
    remove_systems(two_sites, "apiary", ["orchard"], actor="ann")
    title, why = "Register each hive | colony %7C (The <orchard>)", "The <orchard> was removed from the profile."
    assert ("resolved", title, "gap", "withdrawn", why) in changes(two_sites)
    why = "It now applies through none of the organisation's systems."
    assert ("changed", "Be ready for a fine", "unknown", "not_applicable", why) in changes(two_sites)
    assert notice(two_sites).title.startswith("1 gap withdrawn")
    assert outcomes(two_sites, run=2, system="orchard")["register", "orchard"] == "gap"
    with pytest.raises(InputError, match="no system 'orchard'"):
        outcomes(two_sites, system="orchard")
    remove_systems(two_sites, "apiary", ["roof"], actor="ann")
    assert set(outcomes(two_sites).values()) == {"unknown"}


def test_a_system_with_many_findings_comes_and_goes_in_one_line_beside_its_gaps(assessed):
    customers.change_profile(
        assessed, "apiary", {"ai_in_eu": True, "ai_exempt": False}, regimes=["EU-AI-ACT"], actor="ann"
    )
    set_facts(assessed, "chat", ai_roles="deployer")
    sync(assessed)
    set_facts(assessed, "scorer", ai_roles="provider", prohibited_practices="social_scoring")
    gap, rest = changes(assessed)
    assert gap[1:4] == ("No social scoring (scorer)", "not assessed", "gap")
    assert rest[1].endswith(" findings for scorer")
    remove_systems(assessed, "apiary", ["scorer"], actor="ann")
    sync(assessed)
    assert notice(assessed).title.startswith("1 gap withdrawn, ")
    assert notice(assessed).points[-1] == f"{rest[1]}: assessed → withdrawn. scorer was removed from the profile."


def test_each_system_is_asked_its_own_questions_and_the_organisation_once(two_sites):
    set_facts(two_sites, "meadow")
    asked = read_questionnaire(two_sites, "apiary")
    assert [q.key for q in asked.questions()] == ["meadow.hives", "meadow.sells", "fines_budgeted"]
    assert [q.key for q in asked.questions({"meadow.hives": 0})] == ["fines_budgeted"]
    assert read_questionnaire(two_sites, "apiary", system="roof").questions() == []
    save_answers(two_sites, "apiary", {"meadow.hives": "2", "meadow.registered": "no"}, actor="ann")
    found = outcomes(two_sites)
    assert (found["register", "meadow"], found["register", "roof"]) == ("gap", "met")
    assert set(read_folder(two_sites, "apiary").last("profile.nosql")["answers"]) == {
        "meadow.hives",
        "meadow.registered",
    }


@pytest.mark.parametrize("fact", ["agent_memory", "fines_budgeted"])
def test_a_fact_of_the_organisation_is_refused_on_a_system(two_sites, fact):
    with pytest.raises(InputError, match="about the whole organisation"):
        set_facts(two_sites, "roof", **{fact: "yes"})
    with pytest.raises(InputError, match="about the whole organisation"):
        save_answers(two_sites, "apiary", {f"roof.{fact}": "yes"}, actor="ann")


def test_replacing_touches_only_what_is_given(two_sites, tmp_path):
    def replaced(text, **options):
        (path := tmp_path / "profile.yaml").write_text(text)
        customers.change_profile(two_sites, "apiary", profile_file=path, replace_facts=True, actor="ann", **options)
        found = customers.read_profile(two_sites, "apiary")
        return (
            list(found.facts),
            {system: list(facts) for system, facts in found.systems.items() if system == "roof"},
            len(found.systems),
        )

    assert replaced("hives: 4", system="roof") == (["name"], {"roof": ["hives"]}, 2)
    assert replaced("employees: 4") == (["employees"], {"roof": ["hives"]}, 2)
    assert replaced("systems:\n  roof: {sells: wax}") == (["employees"], {"roof": ["sells"]}, 1)
    with pytest.raises(InputError, match="101 systems, and a customer can have 100"):
        replaced("systems:\n" + "".join(f"  s{number}: {{hives: 1}}\n" for number in range(101)))


def test_a_coming_rule_that_is_no_longer_ready_is_news(assessed):
    set_facts(assessed, labelled=True)
    sync(assessed)
    set_facts(assessed, labelled=False)
    why = "Are its jars labelled? The answer is now “no”, not “yes”."
    assert changes(assessed) == [("changed", "Label honey", "ready", "not ready", why)]
    told = notice(assessed)
    assert told.title == "1 coming rule not ready"
    assert told.points == (f"Label honey (low): ready → not ready. {why} Label the jars.",)
    row = page(assessed).xpath("//td[@data-label='Why']/..")[0]
    assert [cell.text_content().strip() for cell in row] == ["Label honey", "ready", "not ready", why]


def test_a_withdrawn_rule_is_told_by_its_title(assessed):
    write_pack(assessed, PACK[: PACK.index("  - id: fines")])
    assert changes(assessed) == [("changed", "Be ready for a fine", "unknown", "withdrawn", "The rule was withdrawn.")]


def test_the_commands_take_a_system(two_sites):
    docuclear = Command(two_sites.root)
    assert "Added the system shed." in docuclear("customer", "set", "apiary", "--system", "shed", "hives=2").stdout
    assert docuclear.json("customer", "ask", "apiary", "--system", "shed")[0]["system"] == "shed"
    assert {f["system"] for f in docuclear.json("customer", "findings", "apiary")} == {"orchard", "roof", None}
    assert "register for orchard (high)" in docuclear("customer", "findings", "apiary", "--system", "orchard").stdout
    assert "System roof" in docuclear("customer", "profile", "apiary").stdout
    docuclear("customer", "systems", "apiary", "--remove", "shed")
    assert [each["system"] for each in docuclear.json("customer", "systems", "apiary")] == ["orchard", "roof", None]
