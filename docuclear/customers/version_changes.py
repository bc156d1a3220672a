"""The changes that one version of a source made, with what every customer's record of them needs."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from docuclear.customers.archived_texts import ArchivedTexts, pair_of
from docuclear.customers.headings import Headings, headings_by_key
from docuclear.customers.ratings import digest_of, from_ranges
from docuclear.customers.touches import TouchingChange
from docuclear.law.timeline.rows import entity_key


class VersionChanges:
    def __init__(self, texts: ArchivedTexts, changes: Sequence[TouchingChange]) -> None:
        self._texts, self.changes, self.first = texts, changes, changes[0].row
        self.digest = cache(self._digest)
        rows = (change.row for change in changes)
        self.whole_units = {
            r["unit"]: r["change"] for r in rows if r["citation"] == r["unit"] and r["change"] != "changed"
        }

    def headings_of(self, row: Mapping[str, Any]) -> Headings:
        return self._headings.get(entity_key(row["entity_id"]), Headings())

    @cached_property
    def _headings(self) -> dict[str, Headings]:
        """What was removed has the headings of the version before."""
        found: dict[str, Headings] = {}
        for document in self._texts.documents(pair_of(self.first)) or ():
            if document.is_structured_law:
                found |= {key: each for key, each in headings_by_key(document).items() if each.unit or key not in found}
        return found

    def _digest(self, ranges: str) -> str:
        wanted = set(from_ranges(ranges))
        return digest_of(change.row for change in self.changes if change.row["seq"] in wanted)
