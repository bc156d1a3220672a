"""The `note` on each change: what a lawyer would say of it in a line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from docuclear.analysis.changes.callouts import callouts, obligation_callouts, quantity_callouts
from docuclear.analysis.changes.compare import Change
from docuclear.analysis.changes.moves import find_moves, is_known_by_heading
from docuclear.documents.document import Document, Provision
from docuclear.documents.wording import same_wording

_MAX_LISTED = 3


def with_notes(old: Document, new: Document, changes: Sequence[Change]) -> list[Change]:
    writer = _NoteWriter(old, new, changes)
    return [change if change.silent else writer.annotated(change) for change in changes]


class _NoteWriter:
    def __init__(self, old: Document, new: Document, changes: Sequence[Change]) -> None:
        self._old = {provision.key: provision for provision in old.provisions}
        self._new = {provision.key: provision for provision in new.provisions}
        moves = find_moves(changes, old, new)
        self._destinations = {move.before.key: move.after for move in moves}
        self._origins = {move.after.key: move.before for move in moves}
        self._moved_whole = {move.after.key for move in moves if move.is_whole}
        self._new_instruments = [name for name in new.amended_by if name not in old.amended_by]
        self._regrouped: dict[str | None, list[str]] = defaultdict(list)
        # The text of the provisions that have come into each one, and of those that have left it.
        self._gained: dict[str | None, list[str]] = defaultdict(list)
        self._lost: dict[str | None, list[str]] = defaultdict(list)
        for change in changes:
            if change.change == "added" and change.key not in self._origins:
                self._gained[self._new[change.key].parent].append(self._new[change.key].text)
            elif change.change == "removed" and change.key in self._old and change.key not in self._destinations:
                self._lost[self._old[change.key].parent].append(self._old[change.key].text)
            if change.change == "changed" and "within" in change.delta:
                self._regrouped[change.delta["within"]["to"]].append(change.entity.citation)

    def annotated(self, change: Change) -> Change:
        substance = self._substance(change)
        parts = [*self._placement(change), *substance, *self._instruments(change.key)]
        note = " ".join(f"{part}." for part in parts) or None
        return replace(change, note=note, materiality="material" if substance else "notable", is_unclear=not substance)

    def _placement(self, change: Change) -> Iterator[str]:
        key, delta = change.key, change.delta
        if origin := self._origins.get(key):
            unaltered = ", with the same wording" if key in self._moved_whole else ""
            yield f"{self._verb(origin, self._new[key])} from {_name(origin)}{unaltered}"
        if destination := self._destinations.get(key):
            verb = self._verb(self._old[key], destination)
            where = f"{'as' if verb == 'Renumbered' else 'to'} {_name(destination)}"
            yield f"{verb} {where}" if change.change == "removed" else f"The former wording is now {_name(destination)}"
        elif change.change == "removed" and key in self._new:
            yield "Repealed"
        elif change.change == "changed" and "heading" in delta and not origin:
            was, now = delta["heading"]["from"], delta["heading"]["to"]
            yield f"Heading renamed from “{was}”" if was and now else f"Heading {'added' if now else 'dropped'}"
        if change.change == "changed" and all(delta.get("within", {"from": None}).values()):
            yield f"Moved from {delta['within']['from']} to {delta['within']['to']}"
        if change.change == "added" and (regrouped := self._regrouped.get(change.entity.citation)):
            yield f"{_listed(regrouped)} moved into it"

    def _verb(self, before: Provision, after: Provision) -> str:
        if is_known_by_heading(before) and not same_wording(before.heading, after.heading):
            return "Heading renamed"
        old_parent = self._destinations[before.parent].key if before.parent in self._destinations else before.parent
        is_unit = before.unit == before.citation and after.unit == after.citation
        return "Renumbered" if before.label != after.label and (is_unit or old_parent == after.parent) else "Moved"

    def _substance(self, change: Change) -> list[str]:
        """Wording that has only moved says nothing new, so it is left out of the comparison."""
        text = change.delta.get("text", {"from": None, "to": None})
        before = "" if change.key in self._destinations else text["from"] or ""
        after = "" if change.key in self._origins else text["to"] or ""
        key = change.key
        if (
            change.change == "changed"
            and (before or after)
            and key not in self._destinations
            and key not in self._origins
        ):
            # Wording is often recast as a list: a date that leaves a sentence for its new points has moved, not gone.
            return callouts("\n".join([before, *self._lost[key]]), "\n".join([after, *self._gained[key]]))
        if change.entity.kind == "recital":
            return []
        duties = obligation_callouts(_with_lead_in(before, key, self._old), _with_lead_in(after, key, self._new))
        return quantity_callouts(before, after) + duties

    def _instruments(self, key: str) -> list[str]:
        """The amending instruments newly marked on the provision or an ancestor, or else the version's only new one."""
        marked: list[str] = []
        place: str | None = key
        while place and not marked:
            now, then = self._new.get(place), self._old.get(place)
            marked = [name for name in (now.amended_by if now else ()) if not (then and name in then.amended_by)]
            place = provision.parent if (provision := now or then) else None
        names = marked or (self._new_instruments if len(self._new_instruments) == 1 else [])
        return [f"Amended by {'; '.join(names)}"] if names else []


def _with_lead_in(text: str, key: str, provisions: dict[str, Provision]) -> str:
    """A list item with the words that lead into it, since a new item under "shall:" is a new duty."""
    item = provisions.get(key)
    while text and item and item.after_line and (parent := provisions.get(item.parent or "")):
        lead_in = parent.text.split("\n")[item.after_line - 1]
        if lead_in.endswith("."):
            break
        text, item = f"{lead_in.rstrip(':—-')} {text}", parent
    return text


def _name(provision: Provision) -> str:
    return f"“{provision.heading}”" if is_known_by_heading(provision) and provision.heading else provision.citation


def _listed(citations: list[str]) -> str:
    return ", ".join(citations) if len(citations) <= _MAX_LISTED else f"{citations[0]} to {citations[-1]}"
