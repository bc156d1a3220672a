"""The sheets in a file that a person saved. Its kind is told by its content, not by its name."""

import csv
import io
import re
from collections.abc import Container
from pathlib import Path

from docuclear.errors import InputError
from docuclear.files import read_given_file, read_typed_text
from docuclear.sheets.rows import Cell, Row, Sheet, heading_key, trimmed

_WORKBOOK_MARKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # xlsx and ods; xls, and any workbook with a password
_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'\A"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"}  # of formulas, as they are saved


def is_workbook(path: Path) -> bool:
    return read_given_file(path).startswith(_WORKBOOK_MARKS)


def read_sheets(path: Path, headings: Container[str]) -> list[Sheet]:
    """A workbook's visible sheets, or a text file's one.

    `headings` has the `heading_key` of each name that the caller knows. The separator is the one that finds most.
    """
    if is_workbook(path):
        from docuclear.sheets.workbook import read_workbook

        return read_workbook(path)
    text = read_typed_text(path)
    declared = _DECLARED_SEPARATOR.match(text)
    readings = [
        _split(path, text[declared.end() if declared else 0 :], separator)
        for separator in (declared[1] if declared else _SEPARATORS)
    ]
    sheet, fault = max(readings, key=lambda reading: _fit(reading[0], headings))
    if fault:
        raise InputError(fault)
    return [sheet]


def _split(path: Path, text: str, separator: str) -> tuple[Sheet, str | None]:
    """The rows, and what stopped them short, if anything did."""
    lines = io.StringIO(f"{text}\n\n").readlines()  # so that a quote left open on the last line spans two
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, line = Sheet(), 1
    try:
        for cells in reader:
            if reader.line_num > line and _has_open_quote(lines[line - 1 : reader.line_num], separator):
                return rows, f"{path} line {line}: a double quote opens a value, and none closes it"
            row = Row(f"{path} line {line}", [_cell(trimmed(cell), separator) for cell in cells])
            rows += [row] if row.filled and not _is_comment(row) else []
            line = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        return rows, f"{path} line {line}: {error}"
    return rows, None


def _has_open_quote(lines: list[str], separator: str) -> bool:
    """It swallows the rows below, up to the end or to the quote that opens another value."""
    unpadded = (re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line) for line in lines)
    try:
        list(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def _cell(text: str, separator: str) -> Cell:
    if text in _ERRORS:
        return Cell(fault=f"a cell holds the error {text}: correct it, or empty it")
    return Cell(text, separator=separator)


def _is_comment(row: Row) -> bool:
    """Beside other cells, "#" may start a value or a heading."""
    return row.filled == [0] and row.cells[0].text.startswith("#")


def _fit(sheet: Sheet, headings: Container[str]) -> tuple[int, int]:
    split = [row for row in sheet if len(row.cells) > 1]
    return sum(heading_key(cell.text) in headings for row in split for cell in row.cells), len(split)
