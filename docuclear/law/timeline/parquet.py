"""One tracker's Parquet files: reading a committed set without a lock, adding to it, and keeping it small."""

import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import polars as pl

from docuclear.base.errors import StoreError
from docuclear.base.files import write_atomically
from docuclear.law.timeline.manifest import REPAIR, Manifest, Store, read_manifest
from docuclear.law.timeline.noise import WAS_HIDDEN, brought_out
from docuclear.law.timeline.schemas import SCHEMAS

MOST_FILES = 8  # in one store. Each costs a query as much as thousands of rows do
_TRACKERS_AT_ONCE = 32  # a scan's set-up is shared among them, and their bytes are in memory together

Contents = Mapping[Path, bytes]


def read_stores(folder: Path, *stores: Store) -> tuple[Manifest, list[pl.DataFrame]]:
    """All from one commit."""
    manifest, contents = _committed(folder, stores)
    frames = {store: _decoded(store, content) for store, content in contents.items()}
    if contents.get("hidden") and manifest.may_hide_noise:
        if "changes" in frames:
            frames["changes"] = pl.concat([frames["changes"], brought_out(frames["hidden"])]).sort("seq")
        frames["hidden"] = frames["hidden"].filter(~WAS_HIDDEN)
    return manifest, [frames[store] for store in stores]


def changes_where(folders: Sequence[Path], wanted: pl.Expr) -> pl.DataFrame:
    """Each tracker's are from one commit."""
    frames = [SCHEMAS["changes"].to_frame()]
    for start in range(0, len(folders), _TRACKERS_AT_ONCE):
        changes, hidden = dict[Path, bytes](), dict[Path, bytes]()
        for folder in folders[start : start + _TRACKERS_AT_ONCE]:
            contents = _committed(folder, ["changes"])[1]
            changes |= contents["changes"]
            hidden |= contents.get("hidden", {})
        frames.append(_decoded("changes", changes, wanted))
        if hidden:
            frames.append(brought_out(_decoded("hidden", hidden, WAS_HIDDEN)).filter(wanted))
    return pl.concat(frames)


def extended(folder: Path, store: Store, listed: Sequence[str], rows: pl.DataFrame, commit: int) -> tuple[str, ...]:
    """The store's files with these rows added. A crash leaves an unlisted file, under the name that the retry uses."""
    if rows.is_empty():
        return tuple(listed)
    if len(listed) >= MOST_FILES:
        listed, rows = (), pl.concat([_decoded(store, _contents(folder, listed)), rows])
    name, content = f"{store}-{commit:08d}.parquet", io.BytesIO()
    rows.write_parquet(content)
    write_atomically(folder / name, content.getvalue())
    return (*listed, name)


def _committed(folder: Path, stores: Sequence[Store]) -> tuple[Manifest, dict[Store, Contents]]:
    """If a writer takes a file away meanwhile, it starts again from the newer manifest."""
    manifest = read_manifest(folder)
    while True:
        needed = set(stores)
        if "changes" in needed and manifest.may_hide_noise and manifest.hidden:
            needed.add("hidden")
        try:
            return manifest, {store: _contents(folder, getattr(manifest, store)) for store in needed}
        except FileNotFoundError as error:
            if manifest == (manifest := read_manifest(folder)):
                raise StoreError(f"{error.filename} is missing: {REPAIR}") from error


def _contents(folder: Path, names: Iterable[str]) -> Contents:
    return {path: path.read_bytes() for path in map(folder.joinpath, names)}


def _decoded(store: Store, contents: Contents, *wanted: pl.Expr) -> pl.DataFrame:
    if not contents:
        return SCHEMAS[store].to_frame()
    try:
        rows = pl.scan_parquet(list(contents.values()), schema=SCHEMAS[store])
        return (rows.filter(wanted) if wanted else rows).collect()
    except (pl.exceptions.PolarsError, OSError) as error:
        if len(contents) == 1:
            raise StoreError(f"{next(iter(contents))} is damaged: {REPAIR}") from error
        for path, content in contents.items():  # to name the one at fault
            _decoded(store, {path: content})
        raise
