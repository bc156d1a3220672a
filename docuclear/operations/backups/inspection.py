"""What decides whether a snapshot is good. The checks are `doctor`'s, and callers pass them in."""

from collections.abc import Callable, Set
from typing import NamedTuple, Protocol

from docuclear.base.phrases import counted
from docuclear.customers.folder import CustomerFolder
from docuclear.home.folder import Home


class Damage(NamedTuple):
    file: str  # relative to the home
    problem: str  # the rest of a sentence that starts with the file

    def __str__(self) -> str:
        return f"{self.file} {self.problem}"


class VerifiedParts(NamedTuple):
    """The parts that have been verified already, byte for byte, and so need not be read again."""

    archive: Set[str]  # digests
    timelines: Set[str]  # sources' ids


class Inspection(Protocol):
    """Of a copy of a home's shared data, and of the customers' folders that go with it."""

    def add_customer(self, folder: CustomerFolder) -> None:
        """One whose chain has been verified. Threads may call it together."""

    def damage(self) -> list[Damage]:
        """It names no customer, as a snapshot's manifest keeps it."""

    def mistakes(self) -> list[str]:
        """In the files that people write. Each may be a typo or damage. Ask only where there is no other damage."""


Inspect = Callable[[Home, VerifiedParts], Inspection]


def summary(damage: list[str]) -> str:
    return damage[0] + (
        f" There {'are' if damage[2:] else 'is'} {counted(len(damage) - 1, 'more fault')}." if damage[1:] else ""
    )
