"""Regimes that a customer's facts point to. Only a pack that has `suggest_when` is ever named."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date

from docuclear.base.errors import InputError
from docuclear.base.names import regime_key
from docuclear.customers.coverage.records import SuggestedRegime
from docuclear.customers.records import ProfileSnapshot
from docuclear.law.rules.evaluation import Evaluator, Trace
from docuclear.law.rules.facts import Value
from docuclear.law.rules.records import SuggestionRule, as_rule


def suggest_regimes(rules: Sequence[SuggestionRule], snapshot: ProfileSnapshot) -> tuple[SuggestedRegime, ...]:
    """Those that the facts show come first, then those that a missing fact leaves open.

    A customer in another field of law, who has given none of a regime's facts, is asked nothing about it.
    """
    is_in_field, by_regime = False, defaultdict[str, list[tuple[SuggestionRule, Trace]]](list)
    for rule in rules:
        if snapshot.follows(rule.regime):
            is_in_field = True
        else:
            by_regime[regime_key(rule.regime)] += ((rule, trace) for trace in _traces(rule, snapshot))
    shown, asked = [], []
    for results in by_regime.values():
        regime = results[0][0].regime
        if reason := next((rule.reason for rule, trace in results if trace.applies.value), None):
            shown.append(SuggestedRegime(regime, reason))
        elif is_in_field or any(trace.facts_used for _, trace in results):
            undecided = ((rule, trace) for rule, trace in results if trace.applies.value is None)
            if questions := {name: r.facts[name].question for r, trace in undecided for name in trace.facts_needed}:
                asked.append(SuggestedRegime(regime, None, questions))
    return *shown, *asked


def _traces(suggestion: SuggestionRule, snapshot: ProfileSnapshot) -> Iterator[Trace]:
    """For the organisation and each system."""
    scope = as_rule(suggestion)
    for facts in (*(snapshot.facts | own for own in snapshot.systems.values()), snapshot.facts):
        yield Evaluator(_typed(suggestion, facts)).evaluate(scope, date.max).trace


def _typed(suggestion: SuggestionRule, stored: Mapping[str, Value]) -> dict[str, Value]:
    """An answer of the wrong type counts as missing: a pack that the customer does not follow must not fail it."""
    typed = {}
    for name, fact in suggestion.facts.items():
        with suppress(InputError):
            if (value := fact.read(name, stored.get(name))) is not None:
                typed[name] = value
    return typed
