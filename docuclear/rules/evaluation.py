"""Three-valued evaluation: true, false, or None where a fact is missing."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from msgspec import Struct

from docuclear.rules.conditions import Condition, Group, parse_condition
from docuclear.rules.facts import Value
from docuclear.rules.records import Outcome, Rule


class Step(Struct, frozen=True):
    condition: str
    value: bool | None


class Trace(Struct, frozen=True):
    applies: Step
    started: bool | None
    applies_from: date | None  # None while it turns on a missing fact
    met: Step | None  # None where the rule does not apply
    conditions: dict[str, bool | None]
    facts_used: dict[str, Value]
    facts_missing: list[str]
    facts_needed: list[str]  # the missing facts that stand in the way of the next step


class Evaluation(NamedTuple):
    outcome: Outcome
    trace: Trace


class _Truth(NamedTuple):
    value: bool | None
    needed: tuple[str, ...] = ()


def evaluate(rule: Rule, facts: Mapping[str, Value], on: date) -> Evaluation:
    judge = _Judge(rule, facts)
    applies = judge.text(rule.applies_when)
    starts = [(start.date, judge.text(start.when)) for start in sorted(rule.applies_from, key=lambda s: s.date)]
    started = _joined("or", [truth for day, truth in starts if day <= on])
    met = None if applies.value is False else judge.text(rule.met_when)

    outcome: Outcome
    if met is None:
        outcome, needed = "not_applicable", applies.needed
    elif applies.value is None:
        outcome, needed = "unknown", applies.needed
    elif not started.value:
        outcome, needed = ("unknown", started.needed) if started.value is None else ("not_yet_applicable", met.needed)
    else:
        outcome, needed = "unknown" if met.value is None else "met" if met.value else "gap", met.needed
    trace = Trace(
        applies=Step(rule.applies_when, applies.value),
        started=started.value,
        applies_from=next(day if truth.value else None for day, truth in starts if truth.value is not False),
        met=None if met is None else Step(rule.met_when, met.value),
        conditions={name: truth.value for name, truth in judge.conditions.items()},
        facts_used={name: facts[name] for name in judge.consulted if name in facts},
        facts_missing=[name for name in judge.consulted if name not in facts],
        facts_needed=list(dict.fromkeys(needed)),
    )
    return Evaluation(outcome, trace)


class _Judge:
    """It never stops early, so that the trace holds every fact that a condition names."""

    def __init__(self, rule: Rule, facts: Mapping[str, Value]) -> None:
        self._rule, self._facts = rule, facts
        self.conditions: dict[str, _Truth] = {}
        self.consulted: dict[str, None] = {}

    def text(self, condition: str) -> _Truth:
        return self._truth(parse_condition(condition))

    def _truth(self, condition: Condition) -> _Truth:
        if isinstance(condition, bool):
            return _Truth(condition)
        if isinstance(condition, Group):
            return _joined(condition.joint, [self._truth(part) for part in condition.parts])
        name = condition.name
        if name in self._rule.conditions:
            if name not in self.conditions:
                self.conditions[name] = self.text(self._rule.conditions[name])
            return self.conditions[name]
        self.consulted[name] = None
        return _Truth(condition.holds(self._facts[name])) if name in self._facts else _Truth(None, (name,))


def _joined(joint: str, parts: Sequence[_Truth]) -> _Truth:
    if joint == "not":
        return parts[0] if parts[0].value is None else _Truth(not parts[0].value)
    decisive = joint == "or"
    if any(part.value is decisive for part in parts):
        return _Truth(decisive)
    needed = tuple(name for part in parts for name in part.needed)
    return _Truth(None, needed) if needed else _Truth(not decisive)
