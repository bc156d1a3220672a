"""A restored home is built in a staging folder and checked, and only then moved in, the ledger last."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from docuclear.base.errors import InputError
from docuclear.home.folder import Home

STAGING = ".restoring"
_READY = ".ready"  # in the staging folder, while its files are being moved in
_HARMLESS = {"locks", "dagster", "signing-key.pem"}


def require_empty(home: Home) -> None:
    if home.root.is_file():
        raise InputError(f"{home.root} is a file, but a home is a folder. Give another --home.")
    if _stored(home) and not _was_interrupted(home):
        raise InputError(
            f"{home.root} holds data already. Restore into a new --home, or name one --customer to restore."
        )


@contextmanager
def staged_home(home: Home) -> Iterator[Home]:
    require_empty(home)
    staged = Home(home.root / STAGING).acting_as(home.actor)
    for path in _stored(home):  # what a restore that was killed had moved in
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    shutil.rmtree(staged.root, ignore_errors=True)
    try:
        yield staged
    except BaseException:
        shutil.rmtree(staged.root, ignore_errors=True)
        raise
    (staged.root / _READY).touch()
    os.sync()  # one flush, where a flush for each file would take most of the time
    _move_in(home, staged)


def _stored(home: Home) -> list[Path]:
    return [*home.customers_folder.glob("[!.]*/"), *(p for p in home.data.glob("*") if p.name not in _HARMLESS)]


def _was_interrupted(home: Home) -> bool:
    staged = Home(home.root / STAGING)
    return (staged.root / _READY).exists() and staged.ledger.path.exists() and not home.ledger.path.exists()


def _move_in(home: Home, staged: Home) -> None:
    """Until the marker is in, this is no home, and until the ledger is, it is one that refuses to open."""
    last = [staged.data / "home.json", staged.ledger.path]

    def move(path: Path) -> None:
        target = home.root / path.relative_to(staged.root)
        if path.is_dir() and target.is_dir():
            for child in sorted(path.iterdir()):
                if child not in (*last, staged.root / _READY, staged.locks_folder):
                    move(child)
            return
        if target.is_file() and target.read_bytes() != path.read_bytes():
            target.replace(target.with_name(f"{target.name}.before-restore"))
        shutil.move(path, target)

    for path in (staged.root, *last):
        move(path)
    shutil.rmtree(staged.root)
