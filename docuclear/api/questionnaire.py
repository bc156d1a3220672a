"""The questions whose answers can still change one of a customer's outcomes."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from docuclear.api.customers import ProfileUpdate
from docuclear.base.clock import now
from docuclear.base.errors import InputError
from docuclear.base.names import did_you_mean
from docuclear.customers.profiles import change_profile, latest_snapshot, with_facts
from docuclear.customers.questionnaire import open_questions
from docuclear.customers.records import Answer, ProfileSnapshot
from docuclear.customers.store import read_folder
from docuclear.home.folder import Home
from docuclear.law.graph.rule_binding import rulebook_of
from docuclear.law.rules.facts import Fact, Value
from docuclear.law.rules.records import Rule

__all__ = ["OpenQuestion", "Questionnaire", "Value", "read_questionnaire", "save_answers"]


class OpenQuestion(Struct, frozen=True):
    fact: str
    question: str
    type: str
    options: tuple[str, ...]
    help: str | None
    rules: int  # how many outcomes wait for it


class Questionnaire(Struct, frozen=True):
    """It holds all that it needs, so asking one question after another reads nothing again."""

    profile: ProfileSnapshot
    rules: list[Rule]
    facts: dict[str, Fact]
    upcoming: bool
    warnings: list[str]

    def questions(
        self, answers: Mapping[str, Value] | None = None, skipped: Collection[str] = ()
    ) -> list[OpenQuestion]:
        """Those that remain after these unsaved answers. The one that most outcomes wait for comes first."""
        profile = with_facts(self.profile, answers or {}, self.facts)
        return [
            OpenQuestion(name, fact.question, fact.type, fact.options, fact.help, rules)
            for name, fact, rules in open_questions(self.rules, profile, now().date(), upcoming=self.upcoming)
            if name not in skipped
        ]

    def parse_answer(self, fact: str, answer: Value | None) -> Value | None:
        """The typed value, or None for an answer such as "" or "not sure". A wrong one raises `InputError`."""
        if fact not in self.facts:
            raise InputError(f"No rule asks for the fact '{fact}'.{did_you_mean(fact, self.facts)}")
        return self.facts[fact].accept(fact, answer)


def read_questionnaire(home: Home, org_id: str, *, upcoming: bool = False) -> Questionnaire:
    """With `upcoming`, it also asks about rules that do not apply yet."""
    profile, rulebook = latest_snapshot(read_folder(home, org_id)), rulebook_of(home)
    rules = [rule for rule in rulebook.rules if profile.follows(rule.regime)]
    facts = {**rulebook.facts, **{name: fact for rule in rules for name, fact in rule.facts.items()}}
    return Questionnaire(profile, rules, facts, upcoming, rulebook.problems)


def save_answers(home: Home, org_id: str, answers: Mapping[str, Value | None], *, actor: str) -> ProfileUpdate:
    """Saves them as one snapshot. An answer that says "not known" changes nothing."""
    questionnaire = read_questionnaire(home, org_id)
    parsed = {name: questionnaire.parse_answer(name, answer) for name, answer in answers.items()}
    known = {name: value for name, value in parsed.items() if value is not None}
    recorded = {name: Answer(questionnaire.facts[name].question, value, now()) for name, value in known.items()}
    saved = change_profile(home.acting_as(actor), org_id, known, questionnaire.facts, answers=recorded)
    return ProfileUpdate(org_id, saved.number if saved else None, questionnaire.warnings)
