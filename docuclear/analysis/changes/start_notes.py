"""A moved date of application, in words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from docuclear.analysis.application.records import ApplicationDate, StartChange
from docuclear.base.phrases import day, listed
from docuclear.documents.document import Provision

_MAX_LISTED = 4


def start_remarks(
    changes: Sequence[StartChange], earlier: Sequence[ApplicationDate], provisions: Mapping[str, Provision]
) -> Iterator[str]:
    """`earlier` holds the old version's statements, and `provisions` the new version's provisions."""
    steps: dict[str, dict[str, None]] = defaultdict(dict)
    for change in changes:
        when = f"from {_when(change.after)}" + (f", not {_when(change.before)}" if change.keys else "")
        whom = f", for {_uncapitalised(change.case.words)}" if change.case else ""
        steps[_subject(change, changes, earlier, provisions)][when + whom] = None
    for subject, starts in steps.items():
        yield f"{subject}: now applies {'; and '.join(starts)}"


def _uncapitalised(words: str) -> str:
    is_name = not words[1:2].islower() or words.startswith(("Article", "Member"))
    return words if is_name else words[0].lower() + words[1:]


def _when(statement: ApplicationDate) -> str:
    return day(statement.day) if statement.day else statement.when


def _subject(
    change: StartChange,
    changes: Sequence[StartChange],
    earlier: Sequence[ApplicationDate],
    provisions: Mapping[str, Provision],
) -> str:
    """The act's own words, if all that they name has moved alike."""
    after = change.after
    if not (after.provisions or change.before.provisions):
        has_exceptions = not change.case and any(statement.provisions for statement in earlier)
        return "The act, where it gives no other date" if has_exceptions else "The act"
    moved_alike = all(other.before.has_same_start(change.before) for other in changes if other.after == after)
    if after.provisions and moved_alike and not any(map(after.has_same_start, earlier)):
        return after.subject
    keys = change.keys | change.new_keys
    outermost = [p.citation for p in provisions.values() if p.key in keys and p.parent not in keys]
    return listed(outermost, _MAX_LISTED)
