"""Which of a customer's AI systems and processing activities each rule is assessed for, and on which facts.

A system shares the facts that packs give the scope `organisation`, and answers the others for itself: that one system
has its documentation says nothing of the next. What a profile says outside any system describes the rest of the
organisation, which is assessed as one more system, with the id None. So a profile that names no system has just that
one, and naming a first system loses nothing.

A system is assessed under the regimes that it lists or has answered a question of. Under any other, it is part of the
rest, which is then assessed even if nothing is known of it. So no system is ever outside a regime unasked.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from docuclear.base.names import regime_key
from docuclear.customers.records import ProfileSnapshot
from docuclear.law.rules.facts import GENERAL_FACTS, Value
from docuclear.law.rules.records import Rule

MOST_SYSTEMS = 100
REGIMES = "regimes"  # kept with a system's facts
THE_REST = "the rest of the organisation"


class SystemMap:
    """One profile's systems, under the rules of the regimes that it follows."""

    def __init__(self, snapshot: ProfileSnapshot, rules: Iterable[Rule]) -> None:
        self._snapshot, self._rules = snapshot, list(rules)
        self.declared = {name: fact for rule in self._rules for name, fact in rule.facts.items()}
        self._under: dict[str, list[str | None]] = {}

    def under(self, regime: str) -> list[str | None]:
        """The systems that are assessed under a regime. None is the rest of the organisation."""
        if not self._snapshot.systems:
            return [None]
        if (key := regime_key(regime)) not in self._under:
            named: list[str | None] = [id_ for id_, regimes in self._regimes.items() if key in regimes]
            has_rest = len(named) < len(self._regimes) or self.pooled_facts(key)
            self._under[key] = [*named, None] if has_rest else named
        return self._under[key]

    def regimes_of(self, system: str) -> list[str]:
        return [regime for regime in self._snapshot.regimes if regime_key(regime) in self._regimes[system]]

    def pooled_facts(self, regime: str) -> list[str]:
        """Those that the profile gives outside any system, and that no named system shares."""
        asked = self._asked[regime_key(regime)]
        return [n for n, value in self._snapshot.facts.items() if n in asked and not self.declared[n].is_shared(value)]

    def is_unplaced(self, system: str) -> bool:
        """Whether nothing says yet which regimes reach it. It is then assessed under all."""
        return not self._own_regimes(self._snapshot.systems[system])

    def facts_of(self, system: str | None) -> dict[str, Value]:
        if system is None:
            return self._snapshot.facts
        known = GENERAL_FACTS | self.declared
        shared = {n: v for n, v in self._snapshot.facts.items() if n not in known or known[n].is_shared(v)}
        facts = shared | {name: value for name, value in self._snapshot.systems[system].items() if name != REGIMES}
        for name, fact in self.declared.items():
            if name not in facts and isinstance(chosen := facts.get(fact.defaults_to or ""), list):
                facts[name] = [option for option in chosen if option in fact.options]
        return facts

    def label(self, system: str | None, regime: str) -> str | None:
        """What a finding calls its system. Where a regime has no named system, there is nothing to tell apart."""
        if system is not None:
            return self._snapshot.system_name(system)
        return THE_REST if len(self.under(regime)) > 1 else None

    @cached_property
    def _asked(self) -> dict[str, set[str]]:
        """By regime, the facts that its rules ask of each system."""
        asked: dict[str, set[str]] = defaultdict(set)
        for rule in self._rules:
            asked[regime_key(rule.regime)] |= {name for name, fact in rule.facts.items() if fact.scope == "system"}
        return asked

    @cached_property
    def _regimes(self) -> dict[str, set[str]]:
        followed = set(map(regime_key, self._snapshot.regimes))
        return {id_: self._own_regimes(facts) or followed for id_, facts in self._snapshot.systems.items()}

    def _own_regimes(self, facts: Mapping[str, Value]) -> set[str]:
        listed = facts.get(REGIMES)
        answered = {regime for regime, names in self._asked.items() if not names.isdisjoint(facts)}
        return answered.union(map(regime_key, listed if isinstance(listed, list) else ()))


def facts_by_system(
    snapshot: ProfileSnapshot, rules: Iterable[Rule], regime: str
) -> dict[str | None, dict[str, Value]]:
    """The facts of each system that is assessed under a regime."""
    followed = [rule for rule in rules if snapshot.follows(rule.regime)]
    systems = SystemMap(snapshot, followed)
    reached = list(systems.under(regime))
    if not any(regime_key(rule.regime) == regime_key(regime) for rule in followed):
        # With no questions to answer, a system's roles are all that can place it.
        reached += (id_ for id_, facts in snapshot.systems.items() if "acts_as" in facts)
    return {system: systems.facts_of(system) for system in reached}


def fact_key(system: str | None, name: str) -> str:
    """How a system's fact is named among a profile's answers. No id and no declared fact has a dot."""
    return name if system is None else f"{system}.{name}"


def split_fact_key(key: str) -> tuple[str | None, str]:
    system, _, name = key.rpartition(".")
    return system or None, name
