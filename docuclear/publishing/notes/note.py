"""Groups the changes that one amendment brought a customer by subject, and not by row."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date, datetime
from typing import NamedTuple, TypeVar

from msgspec import Struct

from docuclear.base.phrases import counted, listed
from docuclear.base.totaljs.schema import Row
from docuclear.customers.amendments import Amendment
from docuclear.customers.outcome_words import outcome_words
from docuclear.customers.ratings import Rating
from docuclear.customers.records import Finding, RelevanceLevel
from docuclear.publishing.notes.highlights import cited_together, what_changed
from docuclear.publishing.notes.tasks import Findings, Task, TaskList, moved_starts, touched_by

T = TypeVar("T")
_SHOWN: tuple[RelevanceLevel, ...] = ("act", "know", "unknown")


class Subject(Struct, frozen=True):
    title: str
    where: str | None  # the units, unless the title names them
    units: list[str]
    reason: str
    systems: list[str]
    what_changed: str
    moved_starts: list[str]
    tasks: list[Task]
    findings: list[Finding]  # all that it touches, and that may apply
    changes: list[Row]

    @property
    def affects(self) -> str | None:
        """Names its findings, where no task or date does."""
        if self.tasks or self.moved_starts or not self.findings:
            return None
        named = [f"“{each.title}” ({outcome_words(each.outcome, each.needs_review)})" for each in self.findings]
        return f"It affects {listed(named, 1)}."


class OtherChanges(Struct, frozen=True):
    """Changes that concern only others, for one reason."""

    reason: str
    count: int
    units: list[str]


class AmendmentNote(Struct, frozen=True):
    source_id: str
    version: int
    title: str
    seen: datetime
    effective_on: datetime | None
    count: int
    to_do: list[Subject]
    to_know: list[Subject]
    undecided: list[Subject]
    others: list[OtherChanges]

    @property
    def subjects(self) -> list[Subject]:
        return [*self.to_do, *self.to_know, *self.undecided]

    @property
    def headline(self) -> str:
        parts = ((self.to_do, "to act on"), (self.to_know, "to know"), (self.undecided, "that may concern you"))
        counts = [(len(subjects), words) for subjects, words in parts if subjects]
        if not counts:
            return "nothing that concerns you"
        (first, words), *rest = counts
        return ", ".join([f"{counted(first, 'subject')} {words}", *(f"{count:,} {words}" for count, words in rest)])

    @property
    def rest(self) -> str | None:
        """The one line for all that concerns only others."""
        if not (count := sum(group.count for group in self.others)):
            return None
        changes = counted(count, "other change" if self.subjects else "change")
        return f"{changes} {'concerns' if count == 1 else 'concern'} only others."


class _Rated(NamedTuple):
    row: Row
    rating: Rating

    @property
    def unit(self) -> str:
        return str(self.row["unit"] or self.row["citation"])


def note_on(amendment: Amendment, title: str, findings: Findings, today: date, run: int | None = None) -> AmendmentNote:
    """With `run`, only of the changes that it brought. A unit is listed once, at the level of its weightiest change."""
    seqs = [seq for seq, first in sorted(amendment.runs.items()) if run in (None, first)]
    shown = [seq for seq in seqs if amendment.rating(seq).relevance != "none"]
    units = _grouped((_Rated(amendment.copies[seq], amendment.rating(seq)) for seq in shown), lambda each: each.unit)
    by_level = defaultdict[RelevanceLevel, list[_Rated]](list)
    for unit in units:
        by_level[min((each.rating.relevance for each in unit), key=_SHOWN.index)] += unit
    tasks = TaskList(findings, (touch for unit in units for each in unit for touch in each.rating.findings), today)
    to_do = [_to_do(unit, findings, tasks) for unit in _grouped(by_level["act"], lambda each: each.unit)]
    subjects = _grouped(by_level["know"], lambda each: each.rating.subject or each.unit)
    return AmendmentNote(
        amendment.source_id,
        amendment.version,
        title,
        amendment.captured_at,
        amendment.effective_on,
        len(seqs),
        sorted(to_do, key=lambda subject: min((task.due for task in subject.tasks), default=date.min)),
        [_subject(group, "know", findings) for group in subjects],
        [_subject(group, "unknown", findings) for group in _grouped(by_level["unknown"], lambda e: e.rating.reason)],
        _others(amendment, set(seqs).difference(shown)),
    )


def _to_do(unit: Sequence[_Rated], findings: Findings, tasks: TaskList) -> Subject:
    touches = [touch for _, rating in unit if rating.relevance == "act" for touch in rating.findings]
    return _subject(unit, "act", findings, list(moved_starts(touches, findings)), tasks.of_subject(touches))


def _subject(
    group: Sequence[_Rated],
    level: RelevanceLevel,
    findings: Findings,
    moves: Sequence[str] = (),
    tasks: Sequence[Task] = (),
) -> Subject:
    units, leading = list(dict.fromkeys(each.unit for each in group)), [e for e in group if e.rating.relevance == level]
    first = leading[0].rating
    shares_subject = all(each.rating.subject == first.subject for each in group)
    heading = (first.subject if shares_subject else None) if units[1:] else first.heading or first.subject
    systems = [each.rating.systems for each in leading]
    names = {each.system: each.system_name for each in findings.values() if each.system_name} if all(systems) else {}
    return Subject(
        title=heading or cited_together(units),
        where=cited_together(units) if heading else None,
        units=units,
        reason=Counter(each.rating.reason for each in leading).most_common(1)[0][0],
        systems=sorted({names.get(id_, id_) for ids in systems for id_ in ids}) if all(systems) else [],
        what_changed=what_changed([each.row for each in leading], [each.row for each in group]),
        moved_starts=list(moves),
        tasks=list(tasks),
        findings=touched_by((touch for each in group for touch in each.rating.findings), findings),
        changes=[each.row for each in group],
    )


def _others(amendment: Amendment, seqs: set[int]) -> list[OtherChanges]:
    """The largest group first."""
    found = []
    for same in _grouped((amendment.groups[seq] for seq in sorted(seqs)), lambda group: group.rating.reason):
        units = dict.fromkeys(unit for group in {id(each): each for each in same}.values() for unit in group.units)
        found.append(OtherChanges(same[0].rating.reason, len(same), list(units)))
    return sorted(found, key=lambda group: -group.count)


def _grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups = defaultdict[Hashable, list[T]](list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())
