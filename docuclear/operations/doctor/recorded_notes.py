"""What was said of each change when it was recorded. A rebuilt timeline repeats it, however a later release would."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl
from msgspec.structs import replace

from docuclear.analysis.changes.compare import Change
from docuclear.base.redaction import hide_entries
from docuclear.law.timeline.rows import entity_key

_REVERSION = re.compile(r" ?Reversion: as it was until [\d-]+\.$")  # the timeline adds this again by itself


class RecordedNotes:
    def __init__(self) -> None:
        self._said: dict[tuple[str, str, str], dict[str, Any]] = {}

    def add_delivered(self, row: Mapping[str, Any]) -> None:
        self._add(row, row["detail"]["entity_id"], materiality=row["materiality"], decided_by=row["decided_by"])

    def add_what_is_left_in(self, folder: Path) -> None:
        """The files may be damaged, so only their notes are taken, and only where no customer has a copy."""
        for path in sorted(folder.glob("changes*.parquet")):
            with suppress(OSError, KeyError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
                for row in pl.read_parquet(path.read_bytes()).iter_rows(named=True):
                    self._add(row, row["entity_id"])

    def repeat(self, source_ref: str, changes: Sequence[Change]) -> list[Change]:
        return [self._repeated(change, self._said.get((source_ref, change.key, change.change))) for change in changes]

    def _add(self, row: Mapping[str, Any], entity_id: str, **weight: str) -> None:
        said = {"note": _REVERSION.sub("", row["note"] or "") or None, **weight}
        self._said.setdefault((row["source_ref"], entity_key(entity_id), row["change"]), said)

    @staticmethod
    def _repeated(change: Change, said: dict[str, Any] | None) -> Change:
        if said is None or change.silent:
            return change
        # A customer's copy hides private addresses, which the timeline keeps.
        is_same = len({hide_entries(note or "").lower() for note in (change.note, said["note"])}) == 1
        return replace(change, **said | ({"note": change.note} if is_same else {}))
