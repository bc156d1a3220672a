"""The files in `trackers/`, each of which is a source."""

import json
import logging
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from docuclear.base.errors import InputError
from docuclear.base.files import read_typed_text, write_atomically, yaml_files_in
from docuclear.base.names import checked_id
from docuclear.documents.fields import TrackerSchema
from docuclear.home.decisions import append_decision, decisions_of
from docuclear.home.folder import Home
from docuclear.home.ledger.history import History
from docuclear.home.ledger.source import Source

logger = logging.getLogger(__name__)


class FieldTrackers:
    """The tracker files as they are now. The decision log says which sources were made from one."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._registered = {id_ for entry in decisions_of(home, "trackers") for id_ in entry["detail"]["sourceIds"]}
        self._files: dict[str, list[Path]] = {}
        for path in yaml_files_in(home.trackers_folder):
            self._files.setdefault(path.stem, []).append(path)

    def schema(self, source_id: str) -> TrackerSchema | None:
        """None for a source that is not a tracker."""
        return self._read(source_id) if source_id in self._registered else None

    def is_stopped(self, source_id: str) -> bool:
        """Its file was deleted. Its history stays, and goes on if the file comes back."""
        return source_id in self._registered and source_id not in self._files

    def edited_at(self, source_id: str) -> datetime | None:
        with suppress(KeyError, OSError):
            return datetime.fromtimestamp(self._files[source_id][0].stat().st_mtime, UTC)
        return None

    def register(self) -> None:
        """Adds a `pending` row for each valid file that has none."""
        if not self._unregistered()[0]:
            return
        with self._home.ledger.update() as snapshot:
            new = self._unregistered()[0]  # again, now that no other process can add one
            if new:
                append_decision(self._home, "trackers", {"sourceIds": [source.id for source in new]})
            snapshot.sources |= {source.id: History(source, requested=True) for source in new}
        for source in new:
            logger.info("The tracker %s was added.", source.id)

    def write_address(self, source_id: str, url: str) -> str:
        """Replaces the `url` in a valid file, and leaves the rest as its owner wrote it. Returns the file's name."""
        import yaml

        text = read_typed_text(path := self._files[source_id][0])
        document = yaml.compose(text, yaml.BaseLoader)
        assert document, "the caller has read its schema"
        old = next(value for key, value in document.value if key.value == "url")
        before, after = text[: old.start_mark.index], text[len(text[: old.end_mark.index].rstrip()) :]
        write_atomically(path.resolve(), f"{before}{json.dumps(url, ensure_ascii=False)}{after}".encode())
        return _relative_name(path)

    def refused(self) -> dict[str, str]:
        """Why each file that has no row in the ledger cannot have one."""
        return self._unregistered()[1]

    def _unregistered(self) -> tuple[list[Source], dict[str, str]]:
        snapshot = self._home.ledger.read() if self._files else None
        taken = {*snapshot.sources, *snapshot.stopped} if snapshot else set()
        valid, refused = [], {}
        for source_id, (path, *_) in self._files.items():
            try:
                if source_id not in taken:
                    valid.append(source_of(source_id, self._read(source_id)))
                elif source_id not in self._registered:
                    raise InputError(
                        f"{_relative_name(path)}: Another source has the id {source_id!r}. Rename the file."
                    )
            except InputError as error:
                refused[source_id] = str(error)
        return valid, refused

    def _read(self, source_id: str) -> TrackerSchema:
        from docuclear.sources.trackers.declaration import read_schema

        if source_id not in self._files:
            raise InputError(f"trackers/{source_id}.yaml is gone. Put it back.")
        path, *duplicates = self._files[source_id]
        if duplicates:
            raise InputError(
                f"{_relative_name(path)} and {_relative_name(duplicates[0])} have one id. Keep one of them."
            )
        try:
            checked_id(source_id, "tracker")
        except InputError as error:
            raise InputError(f"{_relative_name(path)}: Rename the file. {error}") from error
        return read_schema(path, _relative_name(path))


def source_of(source_id: str, schema: TrackerSchema) -> Source:
    return Source(source_id, schema.regime, schema.source_type, schema.url)


def _relative_name(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"
