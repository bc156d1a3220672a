"""Reads a tracker's YAML file into a schema. An error names the file, the key and the fix."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from docuclear.base.errors import InputError
from docuclear.base.files import read_typed_text
from docuclear.base.names import did_you_mean
from docuclear.base.validation import to_record
from docuclear.base.values import to_boolean, to_number
from docuclear.base.yaml_files import parse_yaml
from docuclear.documents.fields import SIGNALS, FieldType, Probe, TrackedField, TrackerSchema
from docuclear.home.ledger.source import checked_source
from docuclear.sources.trackers.selectors import check_selector

_RULES = "Use any, ignore, judge, {delta: 5} or {percent: 10}."


class _WrittenField(Struct, forbid_unknown_fields=True):
    select: str
    type: FieldType = "text"
    material: str | dict[str, str] | None = None
    attribute: str | None = None
    pattern: str | None = None
    optional: bool = False
    decimal_comma: bool = False


class _WrittenTracker(Struct, forbid_unknown_fields=True):
    url: str
    fields: dict[str, Any]
    title: str | None = None
    regime: str = "TRACKERS"
    type: str = "guidance"
    rows: str | None = None
    identity: str | list[str] = []
    empty_when: str | None = None
    notable_signals: str | dict[str, Any] | None = None


def read_schema(path: Path, shown_as: str) -> TrackerSchema:
    text = read_typed_text(path)
    with _at(shown_as):
        written = to_record(parse_yaml(text), _WrittenTracker)
        with _at("url, regime or type"):
            source = checked_source("any", written.regime, written.type, written.url)
        declared = {name: entry for name, entry in written.fields.items() if name != SIGNALS}
        if not declared:
            raise InputError("fields: There are none. Declare one, as in `fee: {select: '#fee', type: number}`.")
        fields = {name: _field(name, entry) for name, entry in declared.items()}
        with _at(SIGNALS):
            fields |= _signals(written.fields.get(SIGNALS, written.notable_signals))
        identity = _identity(written, fields)
        with _at("empty_when"):
            check_selector(written.empty_when or "*")
        title = written.title or path.stem
        return TrackerSchema(
            source.address, source.regime, source.type, title, fields, written.rows, identity, written.empty_when
        )


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def _field(name: str, entry: Any) -> TrackedField:
    with _at(f"fields.{name}"):
        written = to_record({"select": entry} if isinstance(entry, str) else entry, _WrittenField)
        probe = _probe(written)
        with _at("material"):
            return _with_rule(probe, written.material or ("judge" if probe.type == "text" else "any"))


def _probe(written: _WrittenField) -> Probe:
    with _at("select"):
        check_selector(written.select)
    try:
        re.compile(written.pattern or "")
    except re.error as error:
        raise InputError(f"pattern: This is not a regular expression ({error}). Put it in single quotes.") from error
    switches = written.optional, written.decimal_comma
    return Probe(written.select.strip(), written.type, written.attribute, written.pattern, *switches)


def _with_rule(probe: Probe, material: str | dict[str, str]) -> TrackedField:
    if isinstance(material, str):
        match material.strip().lower():
            case "any" | "ignore" | "judge" as rule:
                return TrackedField(probe, rule)
        raise InputError(f"{material!r} is not a rule. {_RULES}")
    if len(material) != 1 or not material.keys() & {"delta", "percent"}:
        raise InputError(f"{{{', '.join(material)}}} is not a rule. {_RULES}")
    ((name, amount),) = material.items()
    is_relative = name == "percent" or amount.strip().endswith("%")
    if probe.type != "number" and (is_relative or probe.type != "date"):
        raise InputError("A threshold needs `type: number`, or `type: date` for a delta in days.")
    try:
        if (threshold := to_number(amount)) < 0:
            raise ValueError("a number that is not negative")
    except ValueError as error:
        raise InputError(f"The {name} is {amount!r}, but it takes {error}.") from None
    return TrackedField(probe, "percent" if is_relative else "delta", float(threshold))


def _signals(entry: Any) -> dict[str, TrackedField]:
    if entry is None:
        return {}
    if isinstance(entry, str):
        try:
            return {SIGNALS: TrackedField(Probe(None, "list", optional=True), "notable")} if to_boolean(entry) else {}
        except ValueError:
            entry = {"select": entry}
    written = to_record(entry, _WrittenField)
    return {SIGNALS: TrackedField(_probe(msgspec.structs.replace(written, type="list", optional=True)), "notable")}


def _identity(written: _WrittenTracker, fields: dict[str, TrackedField]) -> tuple[str, ...]:
    names = [written.identity] if isinstance(written.identity, str) else written.identity
    if written.rows is not None:
        with _at("rows"):
            check_selector(written.rows)
    if bool(written.rows) != bool(names):
        raise InputError(
            "`rows` and `identity` go together. Select the rows, and name the fields that tell them apart."
        )
    for name in names:
        if name not in fields or name == SIGNALS:
            raise InputError(f"identity: {name!r} is not a field.{did_you_mean(name, fields) or ' Declare it.'}")
    return tuple(names)
