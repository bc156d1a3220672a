"""A profile in a file: YAML, JSON, CSV, TSV or a workbook. The form is told by the content, not by the name."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from docuclear.base.errors import InputError
from docuclear.base.files import read_typed_text
from docuclear.base.spreadsheets.reader import condensed, is_workbook
from docuclear.base.values import two_readings
from docuclear.base.yaml_files import parse_yaml
from docuclear.customers.facts import FactInput
from docuclear.customers.profile_sheets import facts_in_sheets
from docuclear.law.rules.facts import Fact

_GROUPS = ("facts", "answers")
_JSON = re.compile(r'\s*(?:\{|\[\s*[\[\]{"\d])')
_YAML_LINE = re.compile(r"^ *(?:- |[^#,;\t|\n]*:(?:\s|$))", re.MULTILINE)
_TABLE_LINE = re.compile(r"^[^#:\n]*[,;\t|]", re.MULTILINE)


class _Object(list[tuple[str, Any]]):
    """A JSON object's members. A dict would drop one that is given twice."""


def read_facts(path: Path, known: Mapping[str, Fact]) -> list[FactInput]:
    if is_workbook(path) or _is_table(condensed(text := read_typed_text(path))):
        return facts_in_sheets(path, known)
    try:
        if _JSON.match(text):
            return _members(json.loads(text, object_pairs_hook=_Object, parse_float=_json_number), str(path))
        return _members(parse_yaml(text) or {}, str(path))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: line {error.lineno}: This is not valid JSON ({error.msg}).") from error
    except RecursionError as error:
        raise InputError(f"{path} is nested too deeply. Give each fact at the top level.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _json_number(written: str) -> float | str:
    """No program writes 1.200 for 1.2, so a person did, and may have meant 1200."""
    return written if written.endswith("0") and two_readings(written, ".") else float(written)


def _is_table(text: str) -> bool:
    """YAML that is broken is still told from a table, so that its fault is named in its own terms."""
    if _JSON.match(text):
        return False
    try:
        document = parse_yaml(text)
    except InputError:
        document = None
    if isinstance(document, dict) and not any(map(_TABLE_LINE.match, document)):
        return False
    return len(_TABLE_LINE.findall(text)) >= max(1, len(_YAML_LINE.findall(text)))


def _members(document: Any, place: str) -> list[FactInput]:
    if not isinstance(document, dict | _Object):
        raise InputError("The file holds no facts. Write one on each line, as in 'name: Example Ltd'.")
    given = []
    for name, value in document.items() if isinstance(document, dict) else document:
        is_group = name.strip().lower() in _GROUPS and isinstance(value, dict | _Object)
        given += _members(value, place) if is_group else [FactInput(name, value, place)]
    return given
