"""The answers of `table`, on a terminal, as JSON or in a file."""

from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from docuclear.base.spreadsheets.writer import is_parquet, write_parquet, write_sheet
from docuclear_app.cli.output import console, counted, print_json, print_table, printable, say
from docuclear_app.cli.timeline import report_export

if TYPE_CHECKING:
    from docuclear.operations.tables.table import Table

_ROWS_SHOWN = 200
_CELL_LENGTH = 120
_LEAST_COLUMN_WIDTH = 13  # with less room, each row is printed as a block of its own


def print_rows(rows: "Table", names: list[str], as_json: bool) -> None:
    if as_json:
        print_json(rows.find(*names))
        return
    selected = rows.count()
    shown = (rows.take(_ROWS_SHOWN) if selected > _ROWS_SHOWN else rows).find(*names)
    heads = [printable(name) for name in dict.fromkeys(names or rows.columns)]
    cells = [[_shortened(value) for value in row.values()] for row in shown]
    if cells and len(heads) * _LEAST_COLUMN_WIDTH <= console().width:
        print_table(heads, cells)
    else:
        width = max(map(len, heads))
        for row in cells:
            for head, cell in zip(heads, row, strict=True):
                say(f"{head:{width}}  {' '.join(cell.splitlines())}".rstrip())
            say("")
    rest = f", of which the first {_ROWS_SHOWN} are shown: --json and --out give all" if selected > len(shown) else ""
    say(f"{counted(selected, 'row')}{rest}.")


def export_rows(rows: "Table", names: list[str], out: Path, as_json: bool) -> None:
    if is_parquet(out):
        write_parquet(out, frame := rows.frame(*names))
        report_export(out, frame.height, as_json)
    else:
        found = rows.find(*names)
        cells = ({n: as_text(v) if isinstance(v, dict | list) else v for n, v in row.items()} for row in found)
        write_sheet(out, "Rows", names or list(rows.columns), cells)
        report_export(out, len(found), as_json)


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


def _shortened(value: object) -> str:
    text = "" if value is None else as_text(value)
    return text if len(text) <= _CELL_LENGTH else text[: _CELL_LENGTH - 1] + "…"
