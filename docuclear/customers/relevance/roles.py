"""A customer's roles under one source: those that it declares, and those that the packs derive from its facts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from msgspec.structs import replace

from docuclear.analysis.audience.roles import Roles, TermAnswer
from docuclear.customers.evaluators import ProfileEvaluator
from docuclear.customers.records import ProfileSnapshot
from docuclear.customers.systems import fact_key
from docuclear.law.rules.facts import GENERAL_FACTS, Value
from docuclear.law.rules.records import PackTerm, as_rule

ACTS_AS = "acts_as"


def declared_roles(facts: Mapping[str, Value]) -> tuple[str, ...]:
    """A release that did not know the fact kept it as it was written."""
    roles = GENERAL_FACTS[ACTS_AS].read(ACTS_AS, facts.get(ACTS_AS))
    return tuple(roles) if isinstance(roles, list) else ()


class RoleReader:
    """Customers who gave the same answers to the few facts that the terms use share one result."""

    def __init__(self, terms: Sequence[PackTerm]) -> None:
        self._rules = [(term, as_rule(term)) for term in terms]
        self._names = sorted({name for term in terms for name in term.facts})
        self._known: dict[str, Roles] = {}

    def roles_of(self, facts: dict[str, Value], snapshot: ProfileSnapshot, system: str | None = None) -> Roles:
        offers = ((n, snapshot.offered.get(fact_key(system, n)) or snapshot.offered.get(n)) for n in self._names)
        offered = {name: options for name, options in offers if options}
        key = repr(([facts.get(name) for name in self._names], offered))
        if key not in self._known:
            self._known[key] = self._derive(replace(snapshot, facts=facts, systems={}, offered=offered))
        return self._known[key]._replace(declared=declared_roles(facts))

    def _derive(self, snapshot: ProfileSnapshot) -> Roles:
        evaluator = ProfileEvaluator((rule for _, rule in self._rules), snapshot).of(None)
        answers: dict[str, dict[str, TermAnswer]] = defaultdict(dict)
        for term, rule in self._rules:
            trace = evaluator.evaluate(rule, date.max).trace
            answer = TermAnswer(term.term, trace.applies.value, tuple(trace.facts_needed))
            earlier = answers[term.kind].get(term.term.casefold())
            if earlier is None or _RANK[answer.holds] > _RANK[earlier.holds]:  # several packs may give one term
                answers[term.kind][term.term.casefold()] = answer
        return Roles((), tuple(answers["role"].values()), tuple(answers["subject"].values()))


_RANK = {False: 0, None: 1, True: 2}
