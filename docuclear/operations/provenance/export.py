"""The ledger with its large parts taken out of the archive: one row for each version, which needs no other file."""

from pathlib import Path
from typing import Any

import msgspec

from docuclear.analysis.extraction.records import Extraction
from docuclear.base.errors import InputError, StoreError
from docuclear.base.files import write_atomically
from docuclear.base.redaction import shown_link
from docuclear.base.totaljs.claims import claimed
from docuclear.documents.document import Document
from docuclear.documents.fields import LISTING
from docuclear.documents.markdown import to_markdown
from docuclear.home.folder import Home
from docuclear.home.ledger.rows import SCHEMA, Extracted, Raw, VersionRow, encode_shown_row
from docuclear.operations.tables.guards import editable
from docuclear.sources.versioning.originals import shown_document


def export_ledger(home: Home, source_id: str | None, out: Path) -> int:
    """Of one source, or of all. Returns the number of rows."""
    snapshot = home.ledger.read()
    if source_id is None and snapshot.stopped:
        raise StoreError(
            f"The export would lack {min(snapshot.stopped)}, which has a damaged row."
            " Run `docuclear status` to find it."
        )
    histories = map(snapshot.history, sorted(snapshot.sources) if source_id is None else [source_id])
    rows = [row for history in histories for row in history.in_order]
    target, header = editable(out), f"{SCHEMA.header}\n".encode()
    content = b"".join([header, *(f"{_inlined(home, row)}\n".encode() for row in rows)])
    try:
        _refuse_another_file(target, header)
        target.parent.mkdir(parents=True, exist_ok=True)
        with claimed(target):
            write_atomically(target, content)
    except (PermissionError, IsADirectoryError, NotADirectoryError, FileExistsError) as error:
        raise InputError(f"Cannot write {out} ({error.strerror}). Give the path of a file.") from error
    return len(rows)


def _refuse_another_file(target: Path, header: bytes) -> None:
    if target.exists():
        with target.open("rb") as file:
            if file.readline() not in (header, b""):
                raise InputError(f"{target} exists, and is not an earlier export. Give --out a new name.")


def _inlined(home: Home, row: VersionRow) -> str:
    extracted = _extracted(home, row.extracted) if row.extracted else None
    return SCHEMA.encode(SCHEMA.decode(encode_shown_row(row)) | {"raw": _raw(home, row.raw), "extracted": extracted})


def _raw(home: Home, raw: Raw) -> dict[str, Any]:
    document = shown_document(home.archive.get_record(raw.document.ref, Document))
    cell: dict[str, Any] = msgspec.to_builtins(raw)
    del cell["document"]
    stored = None if raw.format == LISTING else raw.markdown
    cell["markdown"] = home.archive.get(stored.ref).decode() if stored else to_markdown(document)
    cell["headings"] = [provision.heading for provision in document.provisions if provision.heading is not None]
    cell["links"] = list(map(shown_link, document.links))
    return cell | ({"records": document.reading.records} if document.reading else {})


def _extracted(home: Home, extracted: Extracted) -> dict[str, Any]:
    extraction = home.archive.get_record(extracted.ref, Extraction)
    cell: dict[str, Any] = msgspec.to_builtins(extracted)
    return cell | {
        "provisions": home.archive.get_record(extracted.provisions.ref, Document).provisions,
        "obligations": extraction.obligations,
        "conditions": [
            {"citation": obligation.citation, "text": condition}
            for obligation in extraction.obligations
            for condition in obligation.conditions
        ],
        "definitions": extraction.definitions,
        "references": extraction.references,
    }
