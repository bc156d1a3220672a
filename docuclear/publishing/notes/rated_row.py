"""One change with its rating, from which a note's subjects and tasks are made."""

from typing import NamedTuple

from docuclear.base.totaljs.schema import Row
from docuclear.customers.ratings import Rating


class RatedRow(NamedTuple):
    row: Row
    rating: Rating

    @property
    def unit(self) -> str:
        return str(self.row["unit"] or self.row["citation"])
