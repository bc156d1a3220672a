"""Evaluates a rule for each of a customer's systems that it concerns."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple, TypeVar, get_args

from docuclear.base.errors import InputError
from docuclear.base.phrases import listed
from docuclear.customers.records import Finding, ProfileSnapshot
from docuclear.customers.systems import SystemMap, fact_key
from docuclear.law.rules.evaluation import Evaluation, Evaluator, Trace
from docuclear.law.rules.records import Outcome, Rule
from docuclear.law.rules.scopes import is_organisation_wide


class SystemResult(NamedTuple):
    outcome: Outcome
    trace: Trace
    system: str | None = None
    system_name: str | None = None
    through: str | None = None  # for a duty of the whole organisation, the system whose facts the trace has


_Result = TypeVar("_Result", SystemResult, Finding)


class ProfileEvaluator:
    def __init__(self, rules: Iterable[Rule], snapshot: ProfileSnapshot) -> None:
        self._snapshot, self.systems = snapshot, SystemMap(snapshot, rules)
        self._evaluators = {system: self._evaluator(system) for system in (None, *snapshot.systems)}

    def of(self, system: str | None) -> Evaluator:
        return self._evaluators[system]

    def evaluate(self, rule: Rule, on: date) -> list[SystemResult]:
        """One result for each system, or one in all where the organisation meets the duty once."""
        if not self._snapshot.systems or all(fact.scope == "organisation" for fact in rule.facts.values()):
            return [SystemResult(*self._evaluators[None].evaluate(rule, on))]
        results = {system: self._evaluators[system].evaluate(rule, on) for system in self.systems.under(rule.regime)}
        if is_organisation_wide(rule):
            through = min(results, key=lambda system: _precedence(results[system]))
            return [SystemResult(*results[through], through=through)]
        return [SystemResult(*each, id_, self.systems.label(id_, rule.regime)) for id_, each in results.items()]

    def _evaluator(self, system: str | None) -> Evaluator:
        """Facts are typed again, because a pack may have been written or changed since they were given."""
        typed, unoffered = {}, {}
        given, offered = self.systems.facts_of(system), self._snapshot.offered
        for name, fact in self.systems.declared.items():
            try:
                value = fact.read(name, stored := given.get(name))
                if value is not None and not fact.number_problem(stored, value):  # otherwise it is asked again
                    typed[name] = value
            except InputError:
                # The value and the system are left out: Dagster logs this message.
                wanted = ", ".join(fact.options) or f"a {fact.type}"
                raise InputError(f"The fact {name} takes {wanted}. Correct it with `docuclear customer set`.") from None
            if fact.options:
                key = fact_key(None if fact.scope == "organisation" else system, name)
                if gained := set(fact.options) - set(offered.get(key, fact.options)):
                    unoffered[name] = gained
        return Evaluator(typed, unoffered)


def chosen_result(results: Sequence[_Result], rule_id: str, system: str | None) -> _Result:
    """Of one rule's results, the one that a person means. With no system: the only one, or the organisation's."""
    by_system = {result.system: result for result in results}
    if system in by_system or (system is None and len(results) == 1):
        return by_system.get(system, results[0])
    if not (named := listed([id_ for id_ in by_system if id_], 10)):
        raise InputError(f"{rule_id} is assessed once, for the organisation. Leave out --system.")
    cause = f"is not assessed for '{system}'" if system else "is assessed for each system"
    raise InputError(f"{rule_id} {cause}. Give --system, with one of {named}.")


def _precedence(result: Evaluation) -> tuple[int, int, date]:
    """A duty applies if it does so through any system, and from the earliest of their dates."""
    trace = result.trace
    if trace.applies.value is False:
        rank = 4
    elif trace.started is False:
        rank = 2 if trace.applies.value else 3
    else:
        rank = 0 if trace.applies.value and trace.started else 1
    return rank, get_args(Outcome).index(result.outcome), trace.applies_from or date.min
