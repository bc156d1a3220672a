"""A list of sources in a CSV or TSV file."""

import csv
import io
import re
from pathlib import Path

from docuclear.errors import InputError
from docuclear.files import read_typed_text
from docuclear.home import Home
from docuclear.ledger.source import Source, checked_source
from docuclear.sources.registration import located

_COLUMNS = ("id", "regime", "type", "url")


def read_source_list(path: Path, home: Home) -> list[Source]:
    """Every source in the file, or an error that names the first bad line. Paths are relative to the file."""
    rows, columns = _rows_below_header(path)
    sources: dict[str, Source] = {}
    for number, cells in rows:
        cells += [""] * (max(columns) + 1 - len(cells))
        try:
            source = located(checked_source(*(cells[column] for column in columns)), home, path.parent)
            if sources.setdefault(source.id, source) != source:
                raise InputError(f"the id {source.id!r} is on an earlier line too: give each source its own")
        except InputError as error:
            raise InputError(f"{path} line {number}: {error}") from error
    if not sources:
        raise InputError(f"{path} lists no sources: put one on each line below the header")
    return list(sources.values())


def _rows_below_header(path: Path) -> tuple[list[tuple[int, list[str]]], list[int]]:
    text = read_typed_text(path)
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            for cells in reader:
                names = [re.sub(r"[^a-z]", "", cell.lower()).removeprefix("source") for cell in cells]
                if set(_COLUMNS) <= set(names):
                    rows = [(reader.line_num, row) for row in reader if "".join(row).strip()]
                    return rows, [names.index(column) for column in _COLUMNS]
        except csv.Error as error:
            raise InputError(f"{path} line {reader.line_num}: {error}") from error
    raise InputError(f"{path} has no header: give it a line that names the columns {','.join(_COLUMNS)}")
