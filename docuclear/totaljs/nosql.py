"""Whole `.nosql` files: one JSON object a line."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from docuclear.totaljs.lines import decode_line, extend, live_lines

# Total.js wraps each quoted timestamp in `new Date(...)` before it evaluates a line. That breaks the line where the
# timestamp is a key, or where its opening quote is part of a longer string.
_STAMP = r"\d{4}-\d\d-\d\dT[\d:.]+"
_MISREAD_STAMP = re.compile(rf'(\\"{_STAMP})Z(?=")|("{_STAMP})Z(?=":)')


def read_documents(path: Path) -> list[dict[str, Any]]:
    """The live documents in file order. A missing file has none."""
    if not path.exists():
        return []
    return [decode_line(path, line, decode_document) for line in live_lines(path.read_bytes())]


def append_documents(path: Path, documents: Iterable[Mapping[str, Any]]) -> None:
    """Adds the documents all at once. The caller holds the file's lock."""
    extend(path, [encode_document(document) for document in documents])


def encode_document(document: object) -> str:
    line = msgspec.json.encode(document).decode()
    return _MISREAD_STAMP.sub(lambda stamp: (stamp[1] or stamp[2]) + "\\u005a", line)


def decode_document(text: str) -> dict[str, Any]:
    document = json.loads(text)
    if not isinstance(document, dict):
        raise ValueError("each line holds one JSON object")
    return document
