"""What a customer must do about the changes on one subject, and by when, from the findings that they touch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import get_args

from msgspec import Struct

from docuclear.base.phrases import day, listed
from docuclear.customers.records import Finding, TouchedFinding
from docuclear.law.rules.records import Outcome, Severity

Findings = Mapping[tuple[str, str | None], Finding]  # by rule id and system
_DUTIES_NAMED = 3


class Task(Struct, frozen=True):
    when: str  # such as "Now", or "By 2 August 2027"
    text: str
    due: date  # for sorting
    finding: Finding | None = None


UNCHECKED = Task("Check", "No rule covers this, so read the new wording and check your practice against it.", date.max)


def touched_by(touches: Iterable[TouchedFinding], findings: Findings) -> list[Finding]:
    """Those that may apply, the most pressing first. A rule that has since been withdrawn has no finding."""
    found = (findings.get(key) for key in dict.fromkeys((touch.rule_id, touch.system) for touch in touches))
    applying = (finding for finding in found if finding and finding.outcome != "not_applicable")
    return sorted(applying, key=lambda f: (get_args(Outcome).index(f.outcome), get_args(Severity).index(f.severity)))


def task_for(finding: Finding) -> Task:
    trace, name = finding.trace, f"“{finding.title}”"
    starts = None if trace.started else trace.applies_from
    when, due = (
        (f"By {day(starts)}{' (inferred)' if trace.date_inferred else ''}", starts) if starts else ("Now", date.min)
    )
    if finding.outcome == "unknown" or not trace.met or trace.met.value is None:
        return Task(when, f"Answer the open questions on {name}.", due, finding)
    if not trace.met.value:
        system = f"{finding.title}. " if finding.system else ""
        when = when if starts or trace.started else "Before it starts"
        return Task(when, system + finding.detail.recommendation, due, finding)
    if finding.needs_review:
        return Task(when, f"Check that you still meet {name}, whose rule has yet to be reviewed.", due, finding)
    return Task(
        "In hand", f"On your answers, you {'meet' if trace.started else 'are ready for'} {name}.", date.max, finding
    )


def moved_starts(touches: Iterable[TouchedFinding], findings: Findings) -> Iterator[str]:
    """One sentence for each pair of dates. A date that a pack infers is never given as the act's own."""
    moved = defaultdict[tuple[date, date, bool], list[str]](list)
    moves = {(touch.rule_id, touch.system): touch for touch in touches if touch.moved_start}
    for finding in touched_by(moves.values(), findings):
        if move := moves[finding.rule_id, finding.system].moved_start:
            moved[move.after, move.before, bool(finding.trace.date_inferred)].append(f"“{finding.title}”")
    for (after, before, is_inferred), names in sorted(moved.items()):
        dates = f"on {day(after)}{' (inferred)' if is_inferred else ''}, not {day(before)}"
        if names[1:]:
            yield f"{len(names)} of your duties now start {dates}: {listed(names, _DUTIES_NAMED)}."
        else:
            yield f"Your duty {names[0]} now starts {dates}."
