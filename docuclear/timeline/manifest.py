"""A tracker's manifest: the one commit point of its timeline. Files that it does not list do not exist."""

from datetime import datetime
from pathlib import Path

import msgspec

from docuclear.errors import StoreError
from docuclear.files import write_atomically

MANIFEST = "manifest.json"


class Manifest(msgspec.Struct, frozen=True):
    version: int = 0  # of the last observation
    source_ref: str = ""
    reader_version: str = ""  # that read the current state
    seq: int = 0
    captured_at: datetime | None = None
    commits: int = 0
    changes: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    state: tuple[str, ...] = ()


def read_manifest(folder: Path) -> Manifest:
    try:
        return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
    except FileNotFoundError:
        return Manifest()
    except msgspec.DecodeError as error:
        raise StoreError(f"{folder / MANIFEST} is damaged ({error}): restore it from a copy of the home") from error


def commit_manifest(folder: Path, manifest: Manifest) -> None:
    write_atomically(folder / MANIFEST, msgspec.json.encode(manifest))
    listed = {MANIFEST, *manifest.changes, *manifest.entities, *manifest.state}
    for path in folder.iterdir():
        if path.name not in listed and path.suffix in (".parquet", ".tmp"):
            path.unlink()
