"""The questions whose answers can still change one of a customer's outcomes."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from docuclear.api.customers import ProfileUpdate
from docuclear.base.clock import now
from docuclear.base.errors import InputError
from docuclear.base.names import did_you_mean
from docuclear.customers.profile_edits import SystemEdits, check_system, with_facts, with_systems
from docuclear.customers.profiles import change_profile, latest_snapshot
from docuclear.customers.questionnaire import open_questions
from docuclear.customers.records import Answer, ProfileSnapshot
from docuclear.customers.store import read_folder
from docuclear.customers.systems import REGIMES, SystemMap, fact_key, split_fact_key
from docuclear.home.folder import Home
from docuclear.law.graph.rule_binding import rulebook_of
from docuclear.law.rules.facts import Fact, Value
from docuclear.law.rules.records import Rule

__all__ = ["OpenQuestion", "Questionnaire", "Value", "read_questionnaire", "save_answers"]


class OpenQuestion(Struct, frozen=True, omit_defaults=True):
    fact: str
    question: str
    type: str
    options: tuple[str, ...]
    help: str | None
    rules: int  # how many outcomes wait for it
    system: str | None = None  # None for the organisation
    system_name: str | None = None

    @property
    def key(self) -> str:
        """What its answer is given under: the fact's name, after its system's id and a dot if it has one."""
        return fact_key(self.system, self.fact)


class Questionnaire(Struct, frozen=True):
    """It holds all that it needs, so asking one question after another reads nothing again."""

    profile: ProfileSnapshot
    rules: list[Rule]
    facts: dict[str, Fact]
    upcoming: bool
    warnings: list[str]
    system: str | None = None  # only what this system's outcomes wait for is asked

    def questions(
        self, answers: Mapping[str, Value] | None = None, skipped: Collection[str] = ()
    ) -> list[OpenQuestion]:
        """Those that remain after these unsaved answers. The one that most outcomes wait for comes first."""
        own, of_systems = self.split_answers(answers or {})
        profile = with_systems(with_facts(self.profile, own, self.facts), of_systems, self.facts)
        found = open_questions(self.rules, profile, now().date(), upcoming=self.upcoming, only=self.system)
        return [
            OpenQuestion(name, fact.question, fact.type, fact.options, fact.help, rules, system, system_name)
            for name, fact, rules, system, system_name in found
            if fact_key(system, name) not in skipped
        ]

    def parse_answer(self, key: str, answer: Value | None) -> Value | None:
        """The typed value, or None for an answer such as "" or "not sure". A wrong one raises `InputError`."""
        system, fact = split_fact_key(key)
        if fact not in self.facts:
            raise InputError(f"No rule asks for the fact '{fact}'.{did_you_mean(fact, self.facts)}")
        if system is not None:
            check_system(self.profile, system)
            if self.facts[fact].scope == "organisation":
                raise InputError(f"The fact {fact} is about the whole organisation. Give it outside any system.")
        return self.facts[fact].accept(fact, answer)

    def split_answers(self, answers: Mapping[str, Value]) -> tuple[dict[str, Value], SystemEdits]:
        """A system that was being asked about every regime stays in them all, whichever it is asked about first."""
        by_system: dict[str | None, dict[str, Value]] = {None: {}}
        for key, value in answers.items():
            system, name = split_fact_key(key)
            by_system.setdefault(system, {})[name] = value
        named, systems = {id_: own for id_, own in by_system.items() if id_}, SystemMap(self.profile, self.rules)
        for id_ in filter(systems.is_unplaced, named):
            named[id_][REGIMES] = list(self.profile.regimes)
        return by_system[None], SystemEdits(named)


def read_questionnaire(home: Home, org_id: str, *, upcoming: bool = False, system: str | None = None) -> Questionnaire:
    """With `upcoming`, it also asks about rules that do not apply yet."""
    profile, rulebook = latest_snapshot(read_folder(home, org_id)), rulebook_of(home)
    if system is not None:
        check_system(profile, system)
    rules = [rule for rule in rulebook.rules if profile.follows(rule.regime)]
    facts = {**rulebook.facts, **{name: fact for rule in rules for name, fact in rule.facts.items()}}
    return Questionnaire(profile, rules, facts, upcoming, rulebook.problems, system)


def save_answers(home: Home, org_id: str, answers: Mapping[str, Value | None], *, actor: str) -> ProfileUpdate:
    """Saves them, by their questions' keys, as one snapshot. An answer that says "not known" changes nothing."""
    questionnaire = read_questionnaire(home, org_id)
    parsed = {key: questionnaire.parse_answer(key, answer) for key, answer in answers.items()}
    known, facts = {key: value for key, value in parsed.items() if value is not None}, questionnaire.facts
    recorded = {key: Answer(facts[split_fact_key(key)[1]].question, value, now()) for key, value in known.items()}
    own, of_systems = questionnaire.split_answers(known)
    saved = change_profile(home.acting_as(actor), org_id, own, facts, answers=recorded, systems=of_systems)
    return ProfileUpdate(org_id, saved.number if saved else None, questionnaire.warnings)
