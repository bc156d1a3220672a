"""The shared decision log. Each entry holds the hash of the one before it. No customer's data belongs here."""

import hashlib
from typing import Any

import msgspec

from docuclear.clock import now
from docuclear.home import Home
from docuclear.totaljs.nosql import append_documents, read_documents


def log_decision(home: Home, kind: str, detail: dict[str, Any]) -> None:
    """Appends a decision, unless the log already holds it: work that is done again after a crash logs nothing twice."""
    path = home.data / "decisions.nosql"
    with home.lock("decisions"):
        earlier = read_documents(path)
        if any(entry["kind"] == kind and entry["detail"] == detail for entry in earlier):
            return
        previous = earlier[-1]["hash"] if earlier else None
        entry = {"at": now(), "kind": kind, "detail": detail, "prev_hash": previous}
        digest = hashlib.sha256(msgspec.json.encode(entry, order="sorted")).hexdigest()
        append_documents(path, [{**entry, "hash": digest}])
