"""A sheet as it was read, whatever kind of file held it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from docuclear.base.errors import InputError

_PADDING = re.compile(
    r"\A[\s\u200b\u200e\u200f\ufeff]+|(?<![\s\u200b\u200e\u200f\ufeff])[\s\u200b\u200e\u200f\ufeff]+\Z"
)
_PROBLEMS_SHOWN = 10


class Cell(NamedTuple):
    text: str = ""
    link: str | None = None
    is_typed: bool = False  # the workbook holds a number, a date or a truth value, so its spelling is ours
    separator: str | None = None  # that of the text file which holds it
    fault: str | None = None  # why its value is not known

    def checked_text(self) -> str:
        if self.fault:
            raise InputError(self.fault)
        return self.text

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.fault)


class SheetRow(NamedTuple):
    place: str  # as a message names it: "list.csv line 3"
    cells: list[Cell]

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else Cell()

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if not cell.is_empty]

    def check_fits(self, header: "SheetRow") -> None:
        """A separator inside a value would otherwise cut the value short."""
        if self.filled[-1] > header.filled[-1]:
            raise InputError("The row has too many cells. Put a value that holds the separator in double quotes.")


Sheet = list[SheetRow]  # with no empty row


def trimmed(text: str) -> str:
    return _PADDING.sub("", text)


def heading_key(text: str) -> str:
    """A heading, whatever its case, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", text.casefold())


def raise_problems(problems: Iterable[str]) -> None:
    """Raises them together, so that a file need not be tried once for each."""
    if found := list(problems):
        more = [f"There are {len(found) - _PROBLEMS_SHOWN:,} more problems."] if found[_PROBLEMS_SHOWN:] else []
        raise InputError(" ".join(found[:_PROBLEMS_SHOWN] + more))
