"""One tracker's Parquet files: reading a committed set without a lock, adding to it, and keeping it small."""

import io
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from docuclear.errors import StoreError
from docuclear.files import write_atomically
from docuclear.timeline.manifest import Manifest, Store, read_manifest
from docuclear.timeline.schemas import SCHEMAS

MOST_FILES = 8  # in one store. Each costs a query as much as thousands of rows do


def read_stores(folder: Path, *stores: Store) -> tuple[Manifest, list[pl.DataFrame]]:
    """All from one commit. If a writer takes a file away meanwhile, it starts again from the newer manifest."""
    manifest = read_manifest(folder)
    while True:
        try:
            return manifest, [_read(folder, store, getattr(manifest, store)) for store in stores]
        except FileNotFoundError as error:
            if manifest == (manifest := read_manifest(folder)):
                raise StoreError(f"{error.filename} is missing: restore it from a backup") from error


def extended(folder: Path, store: Store, listed: Sequence[str], rows: pl.DataFrame, commit: int) -> tuple[str, ...]:
    """The store's files with these rows added. A crash leaves an unlisted file, under the name that the retry uses."""
    if rows.is_empty():
        return tuple(listed)
    if len(listed) >= MOST_FILES:
        listed, rows = (), pl.concat([_read(folder, store, listed), rows])
    name, content = f"{store}-{commit:08d}.parquet", io.BytesIO()
    rows.write_parquet(content)
    write_atomically(folder / name, content.getvalue())
    return (*listed, name)


def _read(folder: Path, store: Store, names: Sequence[str]) -> pl.DataFrame:
    frames = [SCHEMAS[store].to_frame()]
    for name in names:
        try:
            frames.append(pl.read_parquet((folder / name).read_bytes()))
        except pl.exceptions.PolarsError as error:
            raise StoreError(f"{folder / name} is damaged: restore it from a backup") from error
    return pl.concat(frames)
