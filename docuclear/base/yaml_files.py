"""YAML that people write."""

import re
from contextlib import suppress
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec
import yaml

from docuclear.base.errors import InputError
from docuclear.base.names import did_you_mean
from docuclear.base.values import to_boolean

Record = TypeVar("Record")
_PLAIN_WORDS = {
    "Expected `bool`, got `str`": "write yes or no",
    "Invalid RFC3339 encoded date": "write the date as 2026-01-31",
    r"Expected `str` matching regex '\\S'": "it is empty",
}


class _TextLoader(yaml.CBaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value!r} is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def parse_yaml(text: str) -> Any:
    """Every scalar stays text, for its declared type to read: YAML's own guess makes the country NO false."""
    try:
        return yaml.load(text, _TextLoader)
    except yaml.MarkedYAMLError as error:
        place = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"{place}not valid YAML: {error.problem}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"not valid YAML: {error}") from error


def converted(written: Any, kind: type[Record]) -> Record:
    """The record, or an error that names the key and, where it is misspelt, the right one."""
    try:
        return msgspec.convert(_with_truths(written, kind), kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at ")
        place = place.strip("`$.")
        keys = getattr(kind, "__struct_encode_fields__", ())
        if unknown := re.fullmatch("Object contains unknown field `(.*)`", problem):
            problem = f"{unknown[1]!r} is not a key"
            problem += "" if place else did_you_mean(unknown[1], keys) or f": use {', '.join(keys)}"
        elif missing := re.fullmatch("Object missing required field `(.*)`", problem):
            problem = f"add the key `{missing[1]}`"
        elif problem.startswith("Invalid enum value") and (options := _options(kind, place)):
            problem = f"{problem.removeprefix('Invalid enum value ')} is not one of {', '.join(options)}"
        elif problem.startswith("Expected `object`") and not place:
            problem = f"write it as `key: value` lines, with the keys {', '.join(keys)}"
        raise InputError(f"{place}{place and ': '}{_PLAIN_WORDS.get(problem, problem)}") from error


def _with_truths(written: Any, kind: type) -> Any:
    """msgspec knows `true`, but not `yes`."""
    if not isinstance(written, dict):
        return written
    typed = dict(written)
    for name, declared in getattr(kind, "__annotations__", {}).items():
        if declared is bool and isinstance(written.get(name), str):
            with suppress(ValueError):
                typed[name] = to_boolean(written[name])
    return typed


def _options(kind: type, key: str) -> tuple[str, ...]:
    return get_args(get_type_hints(kind).get(key))
