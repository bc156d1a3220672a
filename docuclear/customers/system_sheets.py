"""Systems in a sheet: a column for each, a row for each, or a `system` column beside `fact` and `value`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from docuclear.base.errors import InputError
from docuclear.base.names import plain_name
from docuclear.base.spreadsheets.rows import Cell, Sheet, SheetRow, heading_key
from docuclear.customers.facts import EVERY_SYSTEM, FactInput, system_inputs
from docuclear.law.rules.facts import Fact

NAME_COLUMNS = "fact", "facts", "key", "field", "question", "name"
VALUE_COLUMNS = "value", "values", "answer", "answers", "response"
SYSTEM_COLUMNS = "systemid", "system", "systems", "aisystem", "activity", "processingactivity", "systemname"
_ORGANISATION = {"organisation", "organization", "org", "company", "wholeorganisation", "wholeorganization"}
_EVERY = {"all", "allsystems", "everysystem"}
_TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum"}
_NOTES = {"note", "notes", "comment", "comments", "remarks", "help", "type", "options", "owner", "source", "evidence"}
_MARKED = re.compile(r"(?:ai |processing )?(?:system|activity) *: *(.+)", re.IGNORECASE | re.DOTALL)


class _Column(NamedTuple):
    at: int
    heading: str


def systems_in_sheet(sheet: Sheet, names: Mapping[str, str]) -> list[FactInput] | None:
    """None for a sheet that names no system. `names` has each fact's name by the `heading_key`s that stand for it."""
    for at, header in enumerate(sheet):
        keys, rows = [heading_key(cell.text) for cell in header.cells], sheet[at + 1 :]
        system = _column(keys, [key for key in SYSTEM_COLUMNS if key not in names])
        name, value = _column(keys, NAME_COLUMNS), _column(keys, VALUE_COLUMNS)
        facts = [key for key in keys if key in names]
        rows = [row for row in rows if [heading_key(cell.text) for cell in row.cells] != keys] if len(keys) > 1 else []
        if system is not None and name is not None and value is not None:
            return list(_fact_on_each_row(header, rows, names, system, name, value))
        if system is not None and facts and (rows or facts[1:]):
            return list(_system_on_each_row(header, rows, names, system))
        first = _column(keys, [key for key in NAME_COLUMNS if key not in names]) if system is None else system
        if first is not None and (columns := _system_columns(header, first, is_marked=system is not None)):
            return list(_system_in_each_column(header, rows, names, first, columns))
        if (facts and len(header.filled) > 1) or (name is not None and value is not None):
            break
    return None


def check_no_system_is_ignored(sheet: Sheet, names: Mapping[str, str], known: Mapping[str, Fact]) -> None:
    """A column beside `value` is taken for notes. One that chooses options, where `value` is empty, holds answers."""
    for at, header in enumerate(sheet):
        keys = [heading_key(cell.text) for cell in header.cells]
        if (name := _column(keys, NAME_COLUMNS)) is None or (value := _column(keys, VALUE_COLUMNS)) is None:
            continue
        others = [column for column in header.filled if column > value and keys[column] not in _NOTES]
        for row in sheet[at + 1 :]:
            fact = known.get(names.get(heading_key(row.cell(name).text), ""))
            for column in others if fact and row.cell(value).is_empty else ():
                if fact and plain_name(row.cell(column).text) in fact.options:
                    heading = header.cells[column].text
                    raise InputError(
                        f"{row.place}: The column '{heading}' seems to hold answers."
                        f" If it is a system, head it 'system: {heading}'. If not, head it 'notes'."
                    )
        return


def without_idle_blanks(given: Sequence[FactInput]) -> list[FactInput]:
    """An empty cell of a grid forgets its fact, unless another cell, such as one for every system, answers it."""

    def is_blank(fact: FactInput) -> bool:
        return isinstance(fact.value, Cell) and fact.value.is_empty

    answered = {(fact.system, fact.name) for fact in given if not is_blank(fact)}
    return [
        fact
        for fact in given
        if not is_blank(fact)
        or answered.isdisjoint({(fact.system, fact.name), (fact.system and EVERY_SYSTEM, fact.name)})
    ]


def _column(keys: list[str], wanted: list[str] | tuple[str, ...]) -> int | None:
    return next((keys.index(key) for key in wanted if key in keys), None)


def _system_columns(header: SheetRow, first: int, *, is_marked: bool) -> list[_Column]:
    """Beside a column of values, others hold notes, unless their headings say that they are systems."""
    beside = [at for at in header.filled if at > first] or header.filled[:-1]
    columns = [_Column(at, header.cells[at].text) for at in beside]
    columns = [each for each in columns if heading_key(each.heading) not in {*_NOTES, *NAME_COLUMNS, "description"}]
    values = [each for each in columns if heading_key(each.heading) in VALUE_COLUMNS]
    marked = [each for each in columns if _MARKED.fullmatch(each.heading)]
    if values:
        return [*(_Column(each.at, "") for each in values), *marked] if marked else []
    is_organisation = any(heading_key(each.heading) in _ORGANISATION for each in columns)
    return columns if marked or is_marked or is_organisation or len(columns) > 1 else []


def _system_in_each_column(
    header: SheetRow, rows: Sheet, names: Mapping[str, str], first: int, columns: list[_Column]
) -> Iterator[FactInput]:
    ids = [row for row in rows if heading_key(row.cell(first).text) in {"id", *SYSTEM_COLUMNS} - {*names}]
    for row in rows:
        if unheaded := [at for at in row.filled if first < at < header.filled[-1] and header.cell(at).is_empty]:
            raise InputError(
                f"{row.place}: '{row.cell(unheaded[0]).text}' is in a column that has no heading. Add one."
            )
    seen = set()
    for at, heading in columns:
        given = next((row.cell(at).text for row in ids), "") or heading
        entries = [_input(row, header, row.cell(first), row.cell(at), names) for row in rows if row not in ids]
        if heading_key(given) in seen:
            raise InputError(f"{header.place}: Two columns are headed '{heading}'. Give each system its own.")
        seen.add(heading_key(given))
        yield from _owned(given, entries, header.place)


def _system_on_each_row(header: SheetRow, rows: Sheet, names: Mapping[str, str], system: int) -> Iterator[FactInput]:
    for row in rows:
        columns = [at for at in range(len(header.cells)) if at != system]
        entries = [_input(row, header, header.cell(at), row.cell(at), names) for at in columns]
        yield from _owned(_text(row, system), entries, row.place)


def _fact_on_each_row(
    header: SheetRow, rows: Sheet, names: Mapping[str, str], system: int, name: int, value: int
) -> Iterator[FactInput]:
    for row in rows:
        yield from _owned(_text(row, system), [_input(row, header, row.cell(name), row.cell(value), names)], row.place)


def _owned(owner: str, entries: list[FactInput], place: str) -> list[FactInput]:
    entries = [entry for entry in entries if not entry.value.is_empty or entry.name not in ("", "name")]
    if not owner or heading_key(owner) in _ORGANISATION:
        return entries
    if heading_key(owner) in _TOTALS:
        raise InputError(f"{place}: '{owner}' seems to be a sum, and not a system. Remove it.")
    if heading_key(owner) in _EVERY:
        return [entry._replace(system=EVERY_SYSTEM) for entry in entries]
    return system_inputs(marked[1] if (marked := _MARKED.fullmatch(owner)) else owner, entries, place)


def _text(row: SheetRow, column: int) -> str:
    try:
        return row.cell(column).checked_text()
    except InputError as error:
        raise InputError(f"{row.place}: {error}") from error


def _input(row: SheetRow, header: SheetRow, name: Cell, value: Cell, names: Mapping[str, str]) -> FactInput:
    try:
        row.check_fits(header)
        key = heading_key(name.checked_text())
    except InputError as error:
        raise InputError(f"{row.place}: {error}") from error
    is_name = key in ("systemname", "system", "aisystem")  # beside the column of ids
    return FactInput(names.get(key, "name" if is_name else name.text), value, row.place)
