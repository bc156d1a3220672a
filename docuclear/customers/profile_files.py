"""A profile in a file: YAML, JSON, CSV, TSV or a workbook. The form is told by the content, not by the name."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from docuclear.base.errors import InputError
from docuclear.base.files import read_typed_text
from docuclear.base.names import plain_name
from docuclear.base.spreadsheets.reader import condensed, is_workbook
from docuclear.base.values import two_readings
from docuclear.base.yaml_files import parse_yaml
from docuclear.customers.facts import EVERY_SYSTEM, FactInput, system_inputs
from docuclear.customers.profile_sheets import facts_in_sheets
from docuclear.law.rules.facts import Fact

_GROUPS = ("facts", "answers")
_SYSTEMS = ("systems", "ai_systems", "activities", "processing_activities")
_EVERY_SYSTEM = ("every_system", "all_systems")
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
        key, is_group = plain_name(name), isinstance(value, dict | _Object)
        if key in _SYSTEMS and (is_group or (isinstance(value, list) and all(map(_is_mapping, value)))):
            given += _systems(value, place)
        elif key in _EVERY_SYSTEM and is_group:
            given += [fact._replace(system=EVERY_SYSTEM) for fact in _own_facts(value, place)]
        else:
            given += _members(value, place) if is_group and key in _GROUPS else [FactInput(name, value, place)]
    return given


def _is_mapping(value: Any) -> bool:
    return isinstance(value, dict | _Object)


def _systems(written: Any, place: str) -> list[FactInput]:
    """Each under its id, or in a list, with `id` or `name` among its facts."""
    if _is_mapping(written):
        pairs = list(written.items() if isinstance(written, dict) else written)
    else:
        pairs = [(None, facts) for facts in written]
    given, seen = [], set()
    for number, (key, body) in enumerate(pairs, start=1):
        if body and not _is_mapping(body):
            raise InputError(f"The system '{key}' holds no facts. Put them below it, indented, as in 'name: Chatbot'.")
        facts = _own_facts(body or {}, place)
        labels = {plain_name(fact.name): fact.value for fact in facts}
        if not (called := key or labels.get("id") or labels.get("system") or labels.get("name")):
            raise InputError(f"System {number} has no id. Give it one, as in 'id: cv-screener'.")
        inputs = system_inputs(str(called), [f for f in facts if plain_name(f.name) not in ("id", "system")], place)
        if inputs[0].system in seen:
            raise InputError(f"The system '{called}' is given twice. Give each system an id of its own.")
        seen.add(inputs[0].system)
        given += inputs
    return given


def _own_facts(written: Any, place: str) -> list[FactInput]:
    facts = _members(written, place)
    if any(fact.system for fact in facts):
        raise InputError("A system cannot hold other systems. List them all under the one `systems`.")
    return facts
