"""Trying a field tracker before it is put to work."""

from pathlib import Path

from msgspec import Struct

from docuclear.base.errors import FetchError, UnreadableError
from docuclear.base.files import read_given_file
from docuclear.documents.fields import Fields, TrackedField
from docuclear.home.folder import Home
from docuclear.sources.fetching import fetch_once
from docuclear.sources.trackers.declaration import read_schema
from docuclear.sources.trackers.records import read_records
from docuclear.sources.trackers.registry import source_of


class TrialRecord(Struct, frozen=True):
    entity_key: str
    fields: Fields


class TrackerTrial(Struct, frozen=True):
    records: list[TrialRecord]
    fields: dict[str, TrackedField]  # as the file declares them
    identity: tuple[str, ...] | None  # the fields that tell rows apart; None if the whole page is one record


def try_tracker(home: Home, file: Path, *, page: Path | None = None) -> TrackerTrial:
    """What the tracker in `file` reads from a saved page, or else from its address. The home need not exist."""
    schema = read_schema(file, str(file))
    data = read_given_file(page) if page else fetch_once(home, source_of(file.stem, schema))
    try:
        records = [TrialRecord(key, fields) for key, fields in read_records(data, schema).items()]
    except UnreadableError as error:
        raise FetchError(f"The page does not fit {file}. {error}") from error
    return TrackerTrial(records, schema.fields, schema.identity if schema.rows else None)
