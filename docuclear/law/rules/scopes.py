"""Whether a rule binds an organisation once, or for each of its systems.

Scopes mean nothing to a customer who names no system, so they are kept out of a rule's fingerprint.
"""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from docuclear.law.rules.conditions import parse_condition, tests_in
from docuclear.law.rules.records import Rule


def is_organisation_wide(rule: Rule) -> bool:
    """Whether the organisation's own facts say if it is met, whichever system makes it apply."""
    return {rule.facts[name].scope for name in _facts_in(rule, rule.met_when)} == {"organisation"}


def without_scopes(rule: Rule) -> Rule:
    unscoped = partial(replace, scope="system", shared_if=None, defaults_to=None, one_each=False)
    return replace(rule, facts={name: unscoped(fact) for name, fact in rule.facts.items()})


def _facts_in(rule: Rule, condition: str) -> Iterator[str]:
    for test in tests_in(parse_condition(condition)):
        yield from _facts_in(rule, rule.conditions[test.name]) if test.name in rule.conditions else [test.name]
