"""A profile in a sheet: a fact on each row, with or without a header, or a header of facts over one row of values."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from docuclear.base.errors import InputError
from docuclear.base.spreadsheets.reader import read_sheets
from docuclear.base.spreadsheets.rows import Cell, Sheet, SheetRow, heading_key
from docuclear.customers.facts import FactInput
from docuclear.customers.system_sheets import (
    NAME_COLUMNS,
    SYSTEM_COLUMNS,
    VALUE_COLUMNS,
    check_no_system_is_ignored,
    systems_in_sheet,
    without_idle_blanks,
)
from docuclear.law.rules.facts import Fact

_LAYOUTS = "Give the columns `fact` and `value`, or a header of facts over one row of values."
_CUT_NUMBER = re.compile(r"\D{0,4}\d{1,3},\d{3}(?:\.\d+)?")
_Entry = tuple[SheetRow, Cell, Cell]  # a name and its value, and the row of the value


def facts_in_sheets(path: Path, known: Mapping[str, Fact]) -> list[FactInput]:
    """From every sheet that has such a header, or names a known fact. A fact may go by its question."""
    names = {heading_key(fact.question): name for name, fact in known.items()}
    names |= {heading_key(name): name for name in known}
    sheets = read_sheets(path, {*names, *NAME_COLUMNS, *VALUE_COLUMNS, *SYSTEM_COLUMNS})
    of_systems, entries = [], list[_Entry]()
    for sheet in sheets:
        if (found := systems_in_sheet(sheet, names)) is None:
            check_no_system_is_ignored(sheet, names, known)
            entries += _entries(sheet, names)
        else:
            of_systems += found
    if not entries and not of_systems and any(sheets) and not any(_header(row) for sheet in sheets for row in sheet):
        raise InputError(f"{path} names no fact that a rule uses. {_LAYOUTS}")
    given = [
        FactInput(names.get(heading_key(name.text), name.text), value, row.place)
        for row, name, value in entries
        if not (name.is_empty and value.is_empty)
    ]
    return without_idle_blanks(given + of_systems) if of_systems else given


def _entries(sheet: Sheet, names: Mapping[str, str]) -> Iterator[_Entry]:
    """Whatever is above the header, or above the first row of two cells, is a title."""
    for at, row in enumerate(sheet):
        if _header(row):
            _check_titles(sheet[:at], names)
            return _under_header(sheet[at:])
    first = next((at for at, row in enumerate(sheet) if _named_in(row, names)), None)
    if first is None:
        return iter(())
    widened = next((at for at, row in enumerate(sheet) if at >= first and len(row.filled) > 1), first)
    first = widened if len(_named_in(sheet[widened], names)) > 1 else first  # a title may be a fact's name
    if _is_across(sheet[first:], names):
        return _across(*sheet[first:])
    column = _named_in(sheet[first], names)[0]
    while first and sheet[first - 1].filled == [column, column + 1]:
        first -= 1
    return _down(sheet[first:], column)


def _check_titles(rows: Sequence[SheetRow], names: Mapping[str, str]) -> None:
    for row in rows:
        for at in _named_in(row, names):
            if not row.cell(at + 1).is_empty:
                raise InputError(f"{row.place}: The fact '{row.cells[at].text}' is above the header. Move it below.")


def _header(row: SheetRow) -> tuple[int, int] | None:
    keys = [heading_key(cell.text) for cell in row.cells]
    name, value = ([keys.index(key) for key in wanted if key in keys] for wanted in (NAME_COLUMNS, VALUE_COLUMNS))
    return (name[0], value[0]) if name and value else None


def _named_in(row: SheetRow, names: Mapping[str, str]) -> list[int]:
    return [column for column in row.filled if heading_key(row.cells[column].text) in names]


def _is_across(rows: Sequence[SheetRow], names: Mapping[str, str]) -> bool:
    named = _named_in(rows[0], names)
    down = sum(named[0] in _named_in(row, names) for row in rows)
    is_pair = rows[0].filled == [named[0], named[0] + 1]
    if len(named) == down == 1 and len(rows) == 2 and is_pair:
        raise InputError(f"{rows[0].place}: This may be a header or a fact and its value. Add the header `fact,value`.")
    return len(named) > down or (down == 1 and len(rows) > 1 and not is_pair)


def _under_header(rows: Sequence[SheetRow]) -> Iterator[_Entry]:
    header, name, value = rows[0], 0, 0
    for row in rows:
        if columns := _header(row):
            header, (name, value) = row, columns
            if len(candidates := [cell.text for cell in row.cells if heading_key(cell.text) in VALUE_COLUMNS]) > 1:
                raise InputError(
                    f"{row.place}: '{candidates[0]}' and '{candidates[1]}' may both hold the values. Rename one."
                )
            continue
        entry, joined = _entry(row, header, row.cell(name), row.cell(value)), _joined(row, value)
        if value + 1 != name and _CUT_NUMBER.fullmatch(joined):  # the next column is not read, so it would go unseen
            raise InputError(f"{row.place}: {joined} is in two cells. If it is one number, leave out its commas.")
        yield entry


def _joined(row: SheetRow, column: int) -> str:
    """A cell and the next, as the line of a text file has them."""
    return f"{row.cell(column).text}{row.cell(column).separator or ' '}{row.cell(column + 1).text}"


def _across(header: SheetRow, *rows: SheetRow) -> Iterator[_Entry]:
    if not rows:
        raise InputError(f"{header.place}: There is no row of values below this header. Add one.")
    if len(rows) > 1:
        raise InputError(
            f"{rows[1].place}: A profile is of one customer. {_LAYOUTS} Rows of systems need a `system` column."
        )
    return (_entry(rows[0], header, header.cell(at), rows[0].cell(at)) for at in range(len(header.cells)))


def _down(rows: Sequence[SheetRow], column: int) -> Iterator[_Entry]:
    if all(row.cell(column + 1).is_empty for row in rows):
        raise InputError(f"{rows[0].place}: No fact has a value beside it. {_LAYOUTS}")
    for row in rows:
        if not set(row.filled) <= {column, column + 1}:
            raise InputError(f"{row.place}: The row has too many cells. {_LAYOUTS}")
        yield row, row.cell(column), row.cell(column + 1)


def _entry(row: SheetRow, header: SheetRow, name: Cell, value: Cell) -> _Entry:
    try:
        row.check_fits(header)
        name.checked_text()
    except InputError as error:
        raise InputError(f"{row.place}: {error}") from error
    return row, name, value
