"""What a customer must do about the changes on one subject, and by when, from the findings that they touch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import get_args

from msgspec import Struct

from docuclear.base.phrases import day, listed
from docuclear.customers.records import Finding, MovedStart, TouchedFinding
from docuclear.law.rules.records import Outcome, Severity

Findings = Mapping[tuple[str, str | None], Finding]  # by rule id and system
_DUTIES_NAMED = 3


class Task(Struct, frozen=True):
    when: str  # such as "Now", or "By 2 August 2027"
    text: str
    due: date  # for sorting
    finding: Finding | None = None


_UNCHECKED = Task("Check", "No rule covers this, so read the new wording and check your practice against it.", date.max)
_REMOVED = Task(
    "Check", "See whether your procedures and notices rely on it, and whether anything replaces it.", date.max
)


class TaskList:
    """The tasks of one note, in which each finding has at most one."""

    def __init__(self, findings: Findings, touches: Iterable[TouchedFinding], today: date) -> None:
        self._findings, self._today = findings, today
        self._moved = {(touch.rule_id, touch.system): touch.moved_start for touch in touches if touch.moved_start}
        self._given: set[tuple[str, str | None]] = set()

    def of_subject(self, touches: Sequence[TouchedFinding], *, is_removed: bool) -> list[Task]:
        """The soonest first. A duty whose date alone has moved gets none: `moved_starts` tells of it."""
        direct = touched_by((touch for touch in touches if not touch.via and not touch.moved_start), self._findings)
        if not direct and not any(touch.moved_start for touch in touches):
            return [_REMOVED if is_removed else _UNCHECKED]
        fresh = {key: finding for finding in direct if (key := (finding.rule_id, finding.system)) not in self._given}
        self._given.update(fresh)
        tasks = {key: _task_for(finding, self._moved.get(key), self._today) for key, finding in fresh.items()}
        done = [f"“{fresh[key].title}”" for key, task in tasks.items() if task is None]
        in_hand = (
            [Task("In hand", f"On your answers, you meet {listed(done, _DUTIES_NAMED)}.", date.max)] if done else []
        )
        return sorted(filter(None, tasks.values()), key=lambda task: task.due) + in_hand


def touched_by(touches: Iterable[TouchedFinding], findings: Findings) -> list[Finding]:
    """Those that may apply, the most pressing first. A rule that has since been withdrawn has no finding."""
    found = (findings.get(key) for key in dict.fromkeys((touch.rule_id, touch.system) for touch in touches))
    applying = (finding for finding in found if finding and finding.outcome != "not_applicable")
    return sorted(applying, key=lambda f: (get_args(Outcome).index(f.outcome), get_args(Severity).index(f.severity)))


def _task_for(finding: Finding, moved: MovedStart | None, today: date) -> Task | None:
    """A rule keeps its old date until it is reviewed, so a start that the amendment `moved` overrules it."""
    trace, name = finding.trace, f"“{finding.title}”"
    starts = moved.after if moved else trace.applies_from
    if starts and starts > today:
        when, due = f"By {day(starts)}{' (inferred)' if trace.date_inferred else ''}", starts
    else:
        when, due = "Now" if starts or trace.started is not False else "Before it starts", date.min
    if finding.outcome == "unknown" or not trace.met or trace.met.value is None:
        return Task(when, f"Answer the open questions on {name}.", due, finding)
    if not trace.met.value:
        system = f"{finding.title}. " if finding.system else ""
        return Task(when, system + finding.detail.recommendation, due, finding)
    if finding.needs_review:
        return Task(when, f"Check that you still meet {name}, whose rule has yet to be reviewed.", due, finding)
    return None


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
