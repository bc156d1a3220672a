"""The journal that lets one write to several files survive a crash.

A write is journalled, then anchored in the decision log, then appended. The anchor is its commit point: the next
process finishes a write that was anchored, and drops one that was not, of which no file has any part.
"""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from docuclear.base.files import flush_to_disk, writing
from docuclear.base.hashing import sha256
from docuclear.customers.chain import Anchor, chain_id
from docuclear.customers.layout import FILES, INTEGRITY, JOURNAL

Appends = dict[str, tuple[int, bytes]]  # for each file, its size before the write and what is added


def write_journal(folder: Path, appends: Appends) -> None:
    with writing(folder / JOURNAL):
        (folder / JOURNAL).write_bytes(msgspec.msgpack.encode(appends))
    flush_to_disk(folder / JOURNAL)
    flush_to_disk(folder)


def apply_appends(folder: Path, appends: Appends) -> None:
    for name, (size, added) in appends.items():
        with writing(folder / name), (folder / name).open("ab") as file:
            file.truncate(size)
            file.write(added)
    for name in appends:
        flush_to_disk(folder / name)
    flush_to_disk(folder)
    (folder / JOURNAL).unlink()


def recover(folder: Path, anchors: Mapping[str, Anchor]) -> None:
    if not (folder / JOURNAL).exists():
        return
    try:
        journal = msgspec.msgpack.decode((folder / JOURNAL).read_bytes(), type=Appends)
    except msgspec.DecodeError:
        journal = {}  # cut short, and so never anchored
    size, added = journal.get(INTEGRITY, (0, b""))
    chain = _content(folder / INTEGRITY)[:size] + added
    anchor = anchors.get(chain_id(chain) or "")
    committed = journal if anchor and anchor.sha256 == sha256(chain) else {}
    apply_appends(folder, {name: at for name, at in committed.items() if name in FILES and _fits(folder / name, *at)})


def _fits(path: Path, size: int, added: bytes) -> bool:
    """A file that holds anything but the start of the write was changed by someone else, and is left as evidence."""
    content = _content(path)
    return len(content) >= size and added.startswith(content[size:].rstrip(b"\0"))  # a power cut leaves zeros


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""
