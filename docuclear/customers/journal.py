"""The journal that lets one write to several files survive a crash, and lets readers do without a lock.

A write is journalled, then anchored in the decision log, then applied to the files. The anchor is the commit point, so
a crash can be told from tampering. The next writer finishes a write that was anchored, and drops one that was not, of
which no file has any part. A reader does the same in memory.

An ordinary write appends in place, because rewriting whole files would take longer as history grows. Only a restore
replaces files.
"""

import logging
from collections.abc import Mapping
from pathlib import Path

import msgspec

from docuclear.base.clock import now
from docuclear.base.files import flush_to_disk, write_atomically, writing
from docuclear.base.hashing import sha256
from docuclear.customers.chain import Anchor, chain_id
from docuclear.customers.layout import FILES, INTEGRITY, JOURNAL, REPLACED_FOLDER, read_contents, read_if_present

logger = logging.getLogger(__name__)

Appends = dict[str, tuple[int, bytes]]  # for each file, its size before the write and what is added


class FileReplacement(msgspec.Struct, array_like=True):
    """The journal of a restore."""

    contents: dict[str, bytes]
    replaces: dict[str, str]  # the SHA-256 of each file as the restore found it


def write_journal(folder: Path, journal: Appends | FileReplacement) -> bytes:
    with writing(folder / JOURNAL):
        (folder / JOURNAL).write_bytes(encoded := msgspec.msgpack.encode(journal))
    flush_to_disk(folder / JOURNAL)
    flush_to_disk(folder)
    return encoded


def apply_appends(folder: Path, appends: Appends) -> None:
    for name, (size, added) in appends.items():
        with writing(folder / name), (folder / name).open("ab") as file:
            file.truncate(size)
            file.write(added)
    for name in appends:
        flush_to_disk(folder / name)
    flush_to_disk(folder)
    (folder / JOURNAL).unlink()


def new_replaced_folder(folder: Path) -> Path:
    """What a restore replaces may be evidence of tampering. It stays in the folder, so that erasure takes it too."""
    return folder / REPLACED_FOLDER / f"{now():%Y%m%dT%H%M%S.%fZ}"


def replace_files(folder: Path, files: Mapping[str, bytes], replaced_folder: Path) -> None:
    for name, data in files.items():
        if read_if_present(path := folder / name) == data:
            continue
        if path.exists():
            (replaced_folder / name).parent.mkdir(parents=True, exist_ok=True)
            path.rename(replaced_folder / name)
        write_atomically(path, data)


def recover(folder: Path, anchors: Mapping[str, Anchor]) -> None:
    """Finishes or drops a write that was cut short. The caller holds the customers' lock."""
    if (journal := read_if_present(folder / JOURNAL)) is None:
        return
    pending = _pending(journal, read_contents(folder), anchors)
    logger.warning("A write to a customer's folder was cut short, and is now %s.", "finished" if pending else "dropped")
    if isinstance(pending, FileReplacement):
        replace_files(folder, pending.contents, new_replaced_folder(folder))
        (folder / JOURNAL).unlink()
    else:
        apply_appends(folder, pending)


def committed_contents(
    journal: bytes | None, on_disk: Mapping[str, bytes], anchors: Mapping[str, Anchor]
) -> Mapping[str, bytes]:
    """The files as `recover` would leave them."""
    if journal is None:
        return on_disk
    pending = _pending(journal, on_disk, anchors)
    if isinstance(pending, FileReplacement):
        return {**on_disk, **pending.contents}
    return {**on_disk, **{name: on_disk.get(name, b"")[:size] + added for name, (size, added) in pending.items()}}


def _pending(journal: bytes, on_disk: Mapping[str, bytes], anchors: Mapping[str, Anchor]) -> Appends | FileReplacement:
    """What a committed journal has left to do. A file that someone else has changed is left out, as evidence."""
    try:
        write: Appends | FileReplacement = msgspec.msgpack.decode(journal, type=Appends | FileReplacement)
    except ValueError:
        return {}  # cut short, and so never anchored
    if isinstance(write, FileReplacement):
        anchor = anchors.get(chain_id(write.contents.get(INTEGRITY, b"")) or "")
        if not anchor or anchor.restore_journal != sha256(journal):
            return {}
        changed = {name for name, data in on_disk.items() if sha256(data) != write.replaces.get(name)}
        return FileReplacement({name: data for name, data in write.contents.items() if name not in changed}, {})
    size, added = write.get(INTEGRITY, (0, b""))
    chain = on_disk.get(INTEGRITY, b"")[:size] + added
    anchor = anchors.get(chain_id(chain) or "")
    if not anchor or anchor.sha256 != sha256(chain):
        return {}
    return {name: at for name, at in write.items() if name in FILES and _is_start_of(on_disk.get(name, b""), *at)}


def _is_start_of(content: bytes, size: int, added: bytes) -> bool:
    return len(content) >= size and added.startswith(content[size:].rstrip(b"\0"))  # a power cut leaves zeros
