"""The `extracted` stage: `scraped` to `extracted`."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from docuclear.document import Document
from docuclear.extraction.extract import extract
from docuclear.extraction.version import EXTRACTOR_VERSION
from docuclear.home import Home
from docuclear.ledger.history import History
from docuclear.ledger.rows import Extracted, Part, VersionRow
from docuclear.pipeline.batch import Result, require, run_stage


def extract_sources(home: Home, source_ids: Sequence[str]) -> list[Result]:
    return run_stage(home, "extracted", source_ids, partial(_extract, home))


def _extract(home: Home, _: History, row: VersionRow) -> tuple[VersionRow, Result]:
    require(row.raw.markdown, "raw")
    document = home.archive.get_record(row.raw.document.ref, Document)
    extraction = extract(document)
    ref = home.archive.put_record(extraction)
    counts = {
        "obligations": len(extraction.obligations),
        "conditions": sum(len(obligation.conditions) for obligation in extraction.obligations),
        "definitions": len(extraction.definitions),
        "references": len(extraction.references),
    }
    extracted = Extracted(
        provisions=Part(row.raw.document.ref, len(document.provisions)),
        **{name: Part(ref, count) for name, count in counts.items()},
        confidence=extraction.confidence,
        extractor_version=EXTRACTOR_VERSION,
        warnings=extraction.warnings,
    )
    if row.extracted is None or row.extracted.ref != ref:
        row = replace(row, status="extracted", graph=None)
    metadata = {"title": row.raw.title, "provisions": len(document.provisions), **counts}
    metadata |= {"confidence": extraction.confidence, "warnings": " ".join(extraction.warnings) or None}
    return replace(row, extracted=extracted), Result(row.source.id, ref, metadata)
