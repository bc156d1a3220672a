"""The answers of `table`, on a terminal or as JSON."""

from collections import defaultdict
from datetime import datetime
from typing import TYPE_CHECKING, Any

import msgspec

from docuclear.base.phrases import clipped
from docuclear_app.cli.output import console, counted, print_json, print_table, printable, say

if TYPE_CHECKING:
    from docuclear.api.tables import TableRows

ROWS_SHOWN = 200
_CELL_LENGTH = 120
_LEAST_COLUMN_WIDTH = 13  # with less room, each row is printed as a block of its own


def print_rows(found: "TableRows") -> None:
    heads = list(map(printable, found.columns))
    cells = [["" if v is None else clipped(as_text(v), _CELL_LENGTH) for v in row.values()] for row in found.rows]
    if cells and len(heads) * _LEAST_COLUMN_WIDTH <= console().width:
        print_table(heads, cells)
    else:
        width = max(map(len, heads))
        for row in cells:
            for head, cell in zip(heads, row, strict=True):
                say(f"{head:{width}}  {' '.join(cell.splitlines())}".rstrip())
            say("")
    rest = f", of which the first {len(cells)} are shown. --json and --out give all" if found.total > len(cells) else ""
    say(f"{counted(found.total, 'row')}{rest}.")


def print_groups(groups: dict[Any, float], heads: list[str], as_json: bool) -> None:
    if as_json:
        by_text: dict[str, float] = defaultdict(int)
        for key, figure in groups.items():  # inside an object, 5 and "5" have one name in JSON
            by_text[as_text(key)] += figure
        print_json(by_text)
    else:
        print_table(list(map(printable, heads)), ([as_text(key), figure] for key, figure in groups.items()))


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    text = msgspec.json.encode(value).decode()
    return text.strip('"') if isinstance(value, datetime) else text
