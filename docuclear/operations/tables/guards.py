"""The tables that only DocuClear may edit.

Each is recognised by its name and the files beside it, so the guard works with no home named, and in a moved home.
"""

from collections.abc import Iterator
from pathlib import Path

from docuclear.base.errors import InputError
from docuclear.customers.layout import FILES, INTEGRITY
from docuclear.home.folder import Home

_MOST_LINKS = 40


def is_ledger(path: Path) -> bool:
    return any(
        name.name.lower() == "sources.table" and (name.parent.name == "data" or name.with_name("home.json").exists())
        for name in _names_of(path)
    )


def home_of(ledger: Path) -> Home:
    for name in _names_of(ledger):
        if (home := Home(name.parent.parent)).ledger.path.resolve() == ledger.resolve():
            return home
    raise InputError(f"{ledger} is a ledger outside its home. Name it as HOME/data/sources.table.")


def editable(path: Path) -> Path:
    """The real file behind `path`, which need not exist yet, if it is a user's own to edit."""
    if any(map(_is_chained, _names_of(path))):
        raise InputError(
            f"{path} is under a customer's integrity chain, and an edit would fail `customer verify`. "
            "Use the `docuclear customer` commands, or edit a copy."
        )
    if is_ledger(path):
        raise InputError(
            f"{path} is the ledger, which keeps every version. The only edit allowed is to insert a `pending` row."
        )
    real = path.resolve()
    if real.suffix.lower() != ".table":
        raise InputError(f"{real} must end in .table to be written.")
    if real.is_file() and real.stat().st_nlink > 1:
        raise InputError(f"{path} has another hard link, which may be a ledger or a customer's file. Edit a copy.")
    return real


def _is_chained(name: Path) -> bool:
    """A customer who has lost the chain, or has none yet, is guarded all the same."""
    customers = name.parent.parent
    in_a_home = customers.name == "customers" and (customers.parent / "data" / "home.json").exists()
    return name.name.lower() in FILES and (in_a_home or name.with_name(INTEGRITY).exists())


def _names_of(path: Path) -> Iterator[Path]:
    """As it was given and in its real folder, and likewise for each link on the way to the file."""
    for _ in range(_MOST_LINKS):
        yield path.absolute()
        yield (path := path.parent.resolve() / path.name)
        if not path.is_symlink():
            return
        path = path.parent / path.readlink()
    raise InputError(f"{path} is a loop of symbolic links.")
