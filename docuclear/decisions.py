"""The shared decision log. Each entry holds the hash of the one before it. No customer's data belongs here."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from docuclear.clock import now
from docuclear.home import Home
from docuclear.ledger.archive import sha256
from docuclear.totaljs.lines import Line, decode_line, live_lines
from docuclear.totaljs.nosql import append_documents, decode_document

Entry = dict[str, Any]


def log_decision(home: Home, kind: str, detail: dict[str, Any]) -> None:
    """Appends a decision, unless the log already holds it: work that is done again after a crash logs nothing twice."""
    with home.lock("decisions"):
        if all(entry["detail"] != detail for entry in decisions_of(home, kind)):
            _append(home, kind, detail)


def append_decision(home: Home, kind: str, detail: dict[str, Any]) -> None:
    """Appends a decision even if it repeats an earlier one, for kinds in which the latest wins."""
    with home.lock("decisions"):
        _append(home, kind, detail)


def decisions_of(home: Home, kind: str) -> list[Entry]:
    """Oldest first. Lines of other kinds are not decoded, which keeps an idle `sync` quick."""
    quoted = f'"{kind}"'.encode()
    entries = _sound_entries(line for line in _lines(home) if quoted in line.data)
    return [entry for entry in entries if entry.get("kind") == kind]


def decision_log_problems(home: Home) -> list[str]:
    previous = None
    for line in _lines(home):
        entry = _entry(home, line)
        stated = entry.pop("hash", None)
        if entry.get("prev_hash") != previous or stated != _hash(entry):
            return [f"{home.decisions_path.name}: line {line.number} was edited, or a line before it was removed"]
        previous = stated
    return []


def _append(home: Home, kind: str, detail: dict[str, Any]) -> None:
    previous = next((entry["hash"] for entry in _sound_entries(reversed(_lines(home)))), None)
    entry = msgspec.to_builtins({"at": now(), "kind": kind, "detail": detail, "prev_hash": previous})
    append_documents(home.decisions_path, [{**entry, "hash": _hash(entry)}])


def _lines(home: Home) -> list[Line]:
    return list(live_lines(home.decisions_path.read_bytes())) if home.decisions_path.exists() else []


def _sound_entries(lines: Iterable[Line]) -> Iterator[Entry]:
    """One damaged line must not stop every source. `doctor`, `customer verify` and `backup` report it."""
    for line in lines:
        with suppress(ValueError):
            if {"kind", "detail", "hash"} <= (entry := decode_document(line.text)).keys():
                yield entry


def _entry(home: Home, line: Line) -> Entry:
    return decode_line(home.decisions_path, line, decode_document)


def _hash(entry: Entry) -> str:
    return sha256(msgspec.json.encode(entry, order="sorted"))
