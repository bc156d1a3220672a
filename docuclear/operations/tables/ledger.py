"""The ledger, as a table that a user reads and adds sources to."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from docuclear.base.errors import InputError
from docuclear.base.totaljs.lines import live_lines
from docuclear.base.totaljs.schema import Row
from docuclear.home.ledger.rows import FailedRow, VersionRow, decode_row
from docuclear.home.ledger.source import Source, checked_source
from docuclear.operations.tables.guards import home_of

_SOURCE_COLUMNS = "sourceId", "regime", "sourceType", "url"


def without_replaced_rows(path: Path) -> bytes:
    """With each row once. During a write, or after a crash, a line lies beside the later one that replaces it."""
    content = bytearray(path.read_bytes())
    offsets: dict[tuple[str, int | str], int] = {}
    for line in live_lines(bytes(content)):
        with suppress(ValueError, InputError):
            if isinstance(row := decode_row(line.text), VersionRow | FailedRow):
                key = row.source.id, row.raw.version if isinstance(row, VersionRow) else row.failure.stage
                if key in offsets:
                    content[offsets[key]] = ord("-")
                offsets[key] = line.offset
    return bytes(content)


def request_sources(path: Path, rows: Sequence[Row]) -> int:
    """All or none. A source that is there already is not counted."""
    from docuclear.sources.management.registration import add_sources  # it imports every reader

    sources = list(map(_requested, rows))
    places = {source.id: f"row {number}" for number, source in enumerate(sources, start=1)}
    return len(add_sources(home_of(path), sources, listed_at=places))


def _requested(row: Row) -> Source:
    if (row.get("status") or "pending") != "pending" or any(map(row.get, ("raw", "extracted", "graph"))):
        raise InputError(
            "The ledger takes only `pending` rows. Leave out raw, extracted and graph, which `sync` writes."
        )
    if missing := [name for name in _SOURCE_COLUMNS if not row.get(name)]:
        raise InputError(f"A `pending` row needs {' and '.join(missing)}.")
    return checked_source(*(row[name] for name in _SOURCE_COLUMNS))
