"""The header of a `.table` file, and the codec between its lines and rows."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec

Row = dict[str, Any]

_TYPES = {"number": "number", "boolean": "boolean", "bool": "boolean", "date": "date", "object": "object"}
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_ESCAPES = {"|": "%7C", "\n": "%0A", "\r": "%0D"}
UNESCAPES = {token: character for character, token in _ESCAPES.items()}
_SPECIAL = re.compile(r"[|\n\r]")
_TOKEN = re.compile("%7C|%0A|%0D")


@dataclass(frozen=True)
class TableSchema:
    columns: tuple[tuple[str, str], ...]  # name and type
    fixed_width: bool = False  # such a table can be read, but is never written

    @classmethod
    def parse(cls, header: str) -> "TableSchema":
        columns, sized = [], []
        for column in re.split(r"[|,;]", header.removeprefix("\ufeff")):
            name, _, declared = column.partition(":")
            columns.append((name.strip(), _TYPES.get(declared.split("(")[0].strip().lower(), "string")))
            if columns[-1][1] in ("string", "object"):
                sized.append(columns[-1][1] == "string" and "(" in declared)
        return cls(tuple(columns), fixed_width=bool(sized) and all(sized))

    @property
    def header(self) -> str:
        return "|".join(f"{name}:{kind}" for name, kind in self.columns)

    def encode(self, row: Mapping[str, Any]) -> str:
        """The row's line, without its line end. Raises ValueError for a row that has no exact encoding."""
        cells = [_encode_cell(row.get(name), kind) for name, kind in self.columns]
        line = "|".join(["+", *cells])
        if line.count("|") == len(cells) and "\n" not in line and "\r" not in line:
            return line
        return "|".join(["*", *(_escape(cell, *column) for cell, column in zip(cells, self.columns, strict=True))])

    def decode(self, line: str) -> Row:
        """The row on a live line. Raises ValueError where Total.js would hand back junk."""
        marker, *cells = line.split("|")
        if marker not in ("+", "*"):
            raise ValueError("a row starts with '+|'")
        if marker == "*":
            cells = [_TOKEN.sub(lambda token: UNESCAPES[token[0]], cell) for cell in cells]
        cells += [""] * (len(self.columns) - len(cells))  # people leave off the empty cells at the end
        row = {}
        for (name, kind), cell in zip(self.columns, cells, strict=False):
            try:
                row[name] = decode_cell(cell.rstrip(" ") if self.fixed_width else cell, kind)
            except (ValueError, OverflowError, msgspec.DecodeError):
                raise ValueError(f"{name} holds {cell[:40]!r}, which is not a valid {kind}") from None
        return row


def _encode_cell(value: Any, kind: str) -> str:
    if kind == "number":
        return repr(value + 0) if value and math.isfinite(value) else "0"
    if kind == "boolean":
        return "1" if value else "0"
    if value is None:
        return ""
    if kind == "date":
        return str((value - _EPOCH) // _MILLISECOND)
    if kind == "object":
        # Written as a JSON escape, a pipe never forces an escaped row, which Total.js damages when it updates it.
        return msgspec.json.encode(value).decode().replace("|", "\\u007c")
    return str(value)


def _escape(cell: str, name: str, kind: str) -> str:
    if kind == "object":
        return _TOKEN.sub(lambda token: "\\u0025" + token[0][1:], cell)
    if _TOKEN.search(cell):
        raise ValueError(f"{name} holds %7C, %0A or %0D in a row that also holds '|' or a line break")
    return _SPECIAL.sub(lambda special: _ESCAPES[special[0]], cell)


def decode_cell(cell: str, kind: str) -> Any:
    if kind == "string":
        return cell
    if kind == "number":
        return _decode_number(cell)
    if kind == "boolean":
        return cell in ("1", "true", "on")
    cell = cell.strip()
    if not cell:
        return None
    if kind == "object":
        return json.loads(cell)
    if cell[4:5] != "-":
        return _EPOCH + int(cell) * _MILLISECOND
    moment = datetime.fromisoformat(cell)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _decode_number(cell: str) -> float:
    try:
        number = float(cell)
    except ValueError:
        return 0
    return whole_if_exact(number) if math.isfinite(number) else 0


def whole_if_exact(number: float) -> float:
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number
