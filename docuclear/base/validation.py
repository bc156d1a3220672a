"""Turns what people write (settings, trackers, rule packs) into typed records, or says which key is wrong and why.

msgspec does the conversion, but gives a failure only as text, in Python's terms. So after a failure the value is
walked beside its declared type to find the part that does not fit. Valid input never pays for that.
"""

from contextlib import suppress
from datetime import date
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from docuclear.base.errors import InputError
from docuclear.base.names import did_you_mean
from docuclear.base.values import to_boolean

Record = TypeVar("Record")
_EXPECTED = {
    str: "text",
    int: "a whole number",
    float: "a number",
    date: "the date as 2026-01-31",
    list: "a list",
    dict: "keys and their values",
}
_BOUNDS = {"gt": "more than", "ge": "at least", "lt": "less than", "le": "at most"}


def to_record(written: Any, kind: type[Record], *, strict: bool = False) -> Record:
    """Text is read as the declared type, as YAML needs, unless `strict`, which suits TOML's typed values.

    For a constraint that needs explaining, declare `msgspec.Meta(description=...)`: it completes "Write ...".
    A `ValueError` from the record's `__post_init__` is shown as it is.
    """
    written = written if strict else _with_booleans(written, kind)
    try:
        return msgspec.convert(written, kind, strict=strict)
    except msgspec.ValidationError as error:
        place, problem = _find_problem(written, kind, strict, "")
        problem = problem or str(error.__cause__ or error)
        raise InputError(f"{place.lstrip('.')}: {problem}" if place else problem) from error


def _with_booleans(written: Any, kind: type) -> Any:
    """msgspec knows `true`, but not `yes`."""
    if not isinstance(written, dict):
        return written
    typed = dict(written)
    for name, declared in getattr(kind, "__annotations__", {}).items():
        if declared is bool and isinstance(written.get(name), str):
            with suppress(ValueError):
                typed[name] = to_boolean(written[name])
    return typed


def _find_problem(value: Any, kind: Any, strict: bool, place: str) -> tuple[str, str]:
    """The innermost part of a value that does not fit, and what is wrong with it. Only a wrong choice is quoted,
    as any other value could hold a password. The problem is empty if a record's own check refused it."""
    options = _alternatives(kind)
    shape = type(value) if isinstance(value, dict | list) else None
    options = [option for option in options if _shape(option[0]) is shape] or options
    base = options[0][0]
    parts: list[tuple[str, Any, Any]] = []
    if _is_record(base) and shape is dict:
        fields = {field.encode_name: field for field in msgspec.structs.fields(base)}
        if base.__struct_config__.forbid_unknown_fields and (unknown := [key for key in value if key not in fields]):
            hint = did_you_mean(unknown[0], fields) or f" Use one of {', '.join(fields)}."
            return place, f"'{unknown[0]}' is not a key.{hint}"
        if missing := [key for key, field in fields.items() if field.required and key not in value]:
            return place, f"The key `{missing[0]}` is missing. Add it."
        parts = [(f".{key}", part, fields[key].type) for key, part in value.items() if key in fields]
    elif shape is dict is _shape(base):
        parts = [(f".{key}", part, get_args(base)[1]) for key, part in value.items()]
    elif shape is list is _shape(base):
        parts = [(f" item {number}", part, get_args(base)[0]) for number, part in enumerate(value, start=1)]
    for step, part, declared in parts:
        try:
            msgspec.convert(part, declared, strict=strict)
        except msgspec.ValidationError:
            return _find_problem(part, declared, strict, place + step)
    if _is_record(base) and shape is dict:
        return place, ""
    if get_origin(base) is Literal and shape is None:
        return place, f"'{value}' is not one of {', '.join(get_args(base))}."
    is_empty = not (value.strip() if isinstance(value, str) else value not in (None, [], {}))
    expected = ", or ".join(_describe(*option, strict) for option in options)
    return place, f"The value is {'empty' if is_empty else 'not valid'}. Write {expected}."


def _alternatives(kind: Any) -> list[tuple[Any, msgspec.Meta | None]]:
    """Each type that a declaration allows, with its constraints."""
    if get_origin(kind) in (Union, UnionType):
        return [option for member in get_args(kind) if member is not NoneType for option in _alternatives(member)]
    return [get_args(kind)[:2] if get_origin(kind) is Annotated else (kind, None)]


def _is_record(kind: Any) -> bool:
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def _shape(kind: Any) -> type | None:
    """How the type is written: as a mapping, as a list, or (None) as a single value."""
    if _is_record(kind) or get_origin(kind) is dict:
        return dict
    return list if get_origin(kind) in (list, tuple) else None


def _describe(kind: Any, limits: msgspec.Meta | None, strict: bool) -> str:
    if limits and limits.description:
        return limits.description
    if kind is bool:
        return "true or false" if strict else "yes or no"
    if get_origin(kind) is Literal:
        return f"one of {', '.join(get_args(kind))}"
    if _is_record(kind):
        return f"{_EXPECTED[dict]}, using the keys {', '.join(kind.__struct_encode_fields__)}"
    bounds = [
        f"{words} {bound}" for name, words in _BOUNDS.items() if (bound := getattr(limits, name, None)) is not None
    ]
    expected = _EXPECTED.get(_shape(kind) or kind, "another value")
    return f"{expected} that is {' and '.join(bounds)}" if bounds else expected
