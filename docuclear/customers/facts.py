"""An organisation's facts as a person gives them: in YAML, JSON or CSV, or on the command line."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from docuclear.errors import InputError
from docuclear.files import read_typed_text
from docuclear.names import did_you_mean, plain_name
from docuclear.rules.facts import Fact, Value
from docuclear.yaml_files import parse_yaml

Given = list[tuple[str, Any]]
_GROUPS = ("facts", "answers")
_NAME_COLUMNS = ("fact", "facts", "key", "field", "question", "name")
_VALUE_COLUMNS = ("value", "values", "answer")
_HEADER = re.compile(r'^"?(?:fact|key|field|question)"? *[,;\t] *"?(?:value|answer)\b.*', re.IGNORECASE | re.MULTILINE)
_EITHER_WAY = re.compile(r"(0?[1-9]|1[0-2])[/.-](?!\1[/.-])(?:0?[1-9]|1[0-2])[/.-]\d{4}")
_TYPO = 0.85  # how like a known name an unknown one must be to count as a slip


class TypedFacts(NamedTuple):
    facts: dict[str, Value | None]
    warnings: list[str]


def read_facts(path: Path) -> Given:
    """The form is told by the content, not by the file's name."""
    text = read_typed_text(path)
    first = next((line.strip() for line in text.splitlines() if line.strip()), "")
    try:
        if first.startswith(("{", "[")):
            return _pairs(json.loads(text, object_pairs_hook=_Object))
        if header := _HEADER.search(text):  # whatever is above it is a title
            return _csv_pairs(text[header.start() :], header[0])
        if re.match(r"(?!#)[^:]*[,;\t]", first):
            return _csv_pairs(text, first)
        return _pairs(parse_yaml(text) or {})
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: line {error.lineno}: not valid JSON: {error.msg}") from error
    except (InputError, csv.Error, RecursionError) as error:
        raise InputError(f"{path}: {error}") from error


def assignments(arguments: Sequence[str]) -> Given:
    if wrong := [argument for argument in arguments if "=" not in argument]:
        raise InputError(f"{wrong[0]!r} gives no value: write FACT=VALUE, or FACT= to forget one")
    return [(name, value) for name, _, value in (argument.partition("=") for argument in arguments)]


def typed_facts(given: Given, known: Mapping[str, Fact]) -> TypedFacts:
    """Reports every mistake at once. A name that is like no known one is kept as text, for a pack yet to come."""
    typed, problems = TypedFacts({}, []), []
    for written, value in given:
        name = plain_name(written)
        try:
            if name not in known and (close := get_close_matches(name, known, n=1, cutoff=_TYPO)):
                raise InputError(f"{written.strip()!r} is not a fact: did you mean {close[0]!r}?")
            read = _typed(name, value, known.get(name))
            if typed.facts.setdefault(name, read) != read:
                raise InputError(f"{name} is given twice, with different values")
            if name in known and known[name].type == "date" and _EITHER_WAY.fullmatch(str(value).strip()):
                typed.warnings.append(f"{name} is {value!r}, which was read day first, as {read}")
        except InputError as error:
            problems.append(str(error))
        if name not in known:
            typed.warnings.append(f"no rule uses the fact {name!r}, which is kept{did_you_mean(name, known)}")
    if problems:
        raise InputError("; ".join(problems))
    return typed


class _Object(list[tuple[str, Any]]):
    """A JSON object's members. A dict would drop one that is given twice."""


def _typed(name: str, value: Any, fact: Fact | None) -> Value | None:
    if not name:
        raise InputError("a value has no fact's name beside it")
    parts = value if isinstance(value, list) else [value]
    if any(isinstance(part, list | dict | tuple) for part in parts):
        raise InputError(f"{name} holds facts of its own: give each fact at the top level, as in 'employees: 40'")
    if fact:
        return fact.read(name, value)
    return [str(part) for part in value] if isinstance(value, list) else Fact("", "text").read(name, value)


def _pairs(document: Any) -> Given:
    if not isinstance(document, dict | _Object):
        raise InputError("it holds no facts: write one on each line, as in 'name: Example Ltd'")
    pairs: Given = []
    for name, value in document.items() if isinstance(document, dict) else document:
        is_group = name in _GROUPS and isinstance(value, dict | _Object)
        pairs += _pairs(value) if is_group else [(name, value)]
    return pairs


def _csv_pairs(text: str, first: str) -> Given:
    """A fact on each row, or a header of facts over one row of values."""
    delimiter = first[-1] if first.lower().startswith("sep=") else re.findall(r"[,;\t]", first)[0]
    lines = io.StringIO(text.replace(first, "", 1) if first.lower().startswith("sep=") else text)
    rows = [row for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True) if any(map(str.strip, row))]
    if not rows:
        return []
    header = [plain_name(cell) for cell in rows[0]]
    names, values = _column(header, _NAME_COLUMNS), _column(header, _VALUE_COLUMNS)
    if names is not None and values is not None:
        return [(row[names], row[values]) for row in _padded(rows[1:], len(header))]
    # Two rows of two cells are a header and its values if the second cell is written as a name.
    if len(rows) == 2 and all(re.fullmatch(r"(?!(?:yes|no|true|false)$)[a-z][a-z0-9_]*|", cell) for cell in header):
        (row,) = _padded(rows[1:], len(header))
        return [(name, value) for name, value in zip(rows[0], row, strict=False) if name.strip() or value.strip()]
    if any(cell.strip() for row in rows for cell in row[2:]):
        raise InputError("give the columns `fact` and `value`, or a header of facts over one row of values")
    return [(row[0], row[1]) for row in _padded(rows, 2)]


def _column(header: list[str], names: Iterable[str]) -> int | None:
    return next((header.index(name) for name in names if name in header), None)


def _padded(rows: list[list[str]], width: int) -> list[list[str]]:
    for row in rows:
        if any(cell.strip() for cell in row[width:]):
            raise InputError(f"the row that starts {row[0]!r} has too many cells: put its value in double quotes")
    return [row + [""] * (width - len(row)) for row in rows]
