"""Where the facts of several systems, pooled, would mislead."""

from datetime import date
from types import SimpleNamespace

import pytest
from msgspec import convert

from docuclear.base.clock import now
from docuclear.customers.evaluators import ProfileEvaluator
from docuclear.customers.outcome_changes import DifferenceWording
from docuclear.customers.questionnaire import open_questions
from docuclear.customers.records import Difference, ProfileSnapshot
from docuclear.customers.system_warnings import system_warnings
from docuclear.customers.systems import facts_by_system
from docuclear.law.rules.pack_files import SHIPPED
from docuclear.law.rules.records import BoundRule
from docuclear.law.rules.rulebook import read_rulebook

RULES = read_rulebook({path.stem: path for path in sorted(SHIPPED.glob("*.yaml"))}).rules
LATER = date(2029, 1, 1)
FIRM = {"ai_in_eu": True, "ai_exempt": False, "public_status": "private", "established_in_eu": True}
HIGH_RISK = {
    "ai_minor_task_only": False,
    "regulated_product": "not_regulated",
    "rebrands_or_modifies_high_risk_ai": False,
    "high_risk_legacy_only": False,
    "fundamental_rights_assessment": False,
}


def system(role, area, **facts):
    return HIGH_RISK | {"ai_roles": [role], "high_risk_areas": [area]} | facts


def profile(facts, regimes=("EU-AI-ACT",), **systems):
    return ProfileSnapshot(1, now(), "added", regimes, facts, systems=systems)


def rules_of(snapshot):
    return [rule for rule in RULES if snapshot.follows(rule.regime)]


def results(snapshot, rule_id, on=LATER):
    (rule,) = (rule for rule in RULES if rule.id == rule_id)
    return ProfileEvaluator(rules_of(snapshot), snapshot).evaluate(rule, on)


def outcomes(snapshot, rule_id):
    return {result.system: result.outcome for result in results(snapshot, rule_id)}


@pytest.mark.parametrize(("role", "outcome"), [("provider", "not_applicable"), ("deployer", "gap")])
def test_article_27_binds_a_private_firm_only_if_it_deploys_the_credit_scoring(role, outcome):
    firm = profile(FIRM, credit=system(role, "credit_scoring"), cv=system("deployer", "employment"))
    assert outcomes(firm, "ai-act-27-rights-assessment") == {"credit": outcome, "cv": "not_applicable"}


def test_a_profile_that_pools_roles_and_uses_is_warned_once():
    facts = {"high_risk_roles": ["deployer", "provider"], "high_risk_areas": ["credit_scoring", "employment"]}
    (warning,) = system_warnings(None, pooled := profile(facts), RULES)
    assert "every combination of them will be assessed" in warning
    assert list(system_warnings(pooled, pooled, RULES)) == []
    assert list(system_warnings(None, profile(facts | {"high_risk_roles": ["provider"]}), RULES)) == []


def test_a_systems_own_roles_count_under_a_regime_with_no_rules():
    firm = profile(
        FIRM,
        ("EU-AI-ACT", "DSA"),
        feed=system("provider", "elections", acts_as=["online platform"]),
        cv=system("deployer", "employment"),
    )
    assert set(facts_by_system(firm, RULES, "DSA")) == {"feed", None}


def test_a_reason_as_the_first_release_stored_it_is_put_into_words():
    wording = DifferenceWording([BoundRule(rule, "", (), ()) for rule in RULES])
    why = ["prohibited_practices: none → emotions_at_work_or_school", "dropped_fact: unknown → some_option"]
    stored = {"ruleId": "ai-act-5-emotion-inference", "from": "met", "to": "gap", "why": why}
    result = SimpleNamespace(new=[convert(stored, Difference)], resolved=[], changed=[])
    (change,) = wording.of(None, SimpleNamespace(result=result))
    assert change.why == (
        "Which of these practices, if any, does AI that you supply or use serve?"
        " The answer is now “emotions at work or school”, not “none”. Dropped fact: The answer is “some option”."
    )


def test_one_systems_exemption_or_age_spares_no_other():
    firm = profile(
        FIRM,
        sorter=system("provider", "education", ai_minor_task_only=True, ai_profiles_people=False),
        old=system("provider", "employment", high_risk_legacy_only=True, high_risk_for_public_authorities=False),
        new=system("provider", "employment", technical_documentation=False),
    )
    expected = {"sorter": "not_applicable", "old": "not_applicable", "new": "gap"}
    assert outcomes(firm, "ai-act-11-technical-documentation") == expected


def test_a_new_system_inherits_no_safeguard_and_no_way_out_of_the_act():
    pooled = FIRM | system("provider", "employment", technical_documentation=True, prohibited_practices=[])
    pooled["high_risk_roles"] = ["provider"]
    firm = profile(pooled, new=system("provider", "education"))
    for rule_id in "ai-act-11-technical-documentation", "ai-act-5-social-scoring":
        assert outcomes(firm, rule_id) == {"new": "unknown", None: "met"}
    for way_out in {"ai_in_eu": False}, {"ai_exempt": True}:
        firm = profile(FIRM | way_out, new=system("provider", "education", prohibited_practices=["social_scoring"]))
        assert outcomes(firm, "ai-act-5-social-scoring") == {"new": "unknown", None: "not_applicable"}


def test_a_duty_of_the_organisation_is_one_finding_that_applies_through_any_system():
    facts = FIRM | {"ai_literacy_measures": False}
    firm = profile(facts, resold={"ai_roles": ["distributor"]}, unsure={}, chat={"ai_roles": ["deployer"]})
    ((outcome, _, named, _, through),) = results(firm, "ai-act-4-ai-literacy")
    assert (outcome, named, through) == ("gap", None, "chat")
    assert outcomes(profile(facts, resold={"ai_roles": ["distributor"]}, unsure={}), "ai-act-4-ai-literacy") == {
        None: "unknown"
    }


def test_a_duty_of_the_organisation_starts_with_its_earliest_system():
    lift = system("provider", "", high_risk_areas=[], regulated_product="section_a", third_party_safety_assessment=True)
    firm = profile(FIRM, lift=lift, cv=system("provider", "employment"))
    (result,) = results(firm, "ai-act-17-quality-management", date(2027, 1, 1))
    assert (result.trace.applies_from, result.through) == (date(2027, 12, 2), "cv")


@pytest.mark.parametrize(("regime", "role"), [("UK-GDPR", "uk_data_roles"), ("EU-GDPR", "eu_data_roles")])
def test_an_ai_system_is_asked_nothing_of_the_gdpr_and_is_not_hidden_from_it(regime, role):
    firm = profile(
        FIRM | {"eu_gdpr_excluded": False},
        ("EU-AI-ACT", regime),
        cv=system("deployer", "employment"),
        payroll={role: ["controller"]},
    )
    asked = {(question.system, question.name) for question in open_questions(rules_of(firm), firm, LATER)}
    assert {
        ("cv", "prohibited_practices"),
        ("payroll", "retention_schedule"),
        (None, role),
        (None, "ai_roles"),
    } <= asked
    assert not {("cv", role), ("cv", "retention_schedule"), ("payroll", "ai_roles")} & asked
