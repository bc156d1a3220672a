"""Where each of a customer's systems stands."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import get_args

from msgspec import Struct

from docuclear.customers.records import Finding, ProfileSnapshot
from docuclear.customers.systems import SystemMap
from docuclear.law.rules.records import Outcome, Rule


class SystemSummary(Struct, frozen=True):
    system: str | None  # None for the organisation's own duties, and whatever no named system covers
    name: str
    regimes: list[str]  # those under which it is assessed. Under the others, the organisation's answers stand for it
    outcomes: dict[str, int] | None  # None until it has a finding


def summarise_systems(
    snapshot: ProfileSnapshot, rules: Iterable[Rule], findings: Sequence[Finding]
) -> list[SystemSummary]:
    """So that the counts add up to the run's, the organisation comes last."""
    if not snapshot.systems:
        return []
    systems, counts = SystemMap(snapshot, rules), defaultdict[str | None, Counter[str]](Counter)
    for finding in findings:
        counts[finding.system][finding.outcome] += 1
    outcomes = {id_: {outcome: found[outcome] for outcome in get_args(Outcome)} for id_, found in counts.items()}
    named = [
        SystemSummary(id_, snapshot.system_name(id_), systems.regimes_of(id_), outcomes.get(id_))
        for id_ in snapshot.systems
    ]
    return [*named, SystemSummary(None, "The organisation", list(snapshot.regimes), outcomes.get(None))]
