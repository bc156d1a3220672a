"""Chains' lengths and heads in the shared decision log, which knows a chain only by its random id."""

from collections.abc import Mapping

import msgspec

from docuclear.customers.chain import Anchor
from docuclear.decisions import append_decision, decisions_of
from docuclear.errors import StoreError
from docuclear.home import Home


def read_anchors(home: Home) -> dict[str, Anchor]:
    """Each chain's latest."""
    try:
        latest = {id_: at for entry in decisions_of(home, "anchors") for id_, at in entry["detail"]["chains"].items()}
        return msgspec.convert(latest, dict[str, Anchor])
    except (KeyError, msgspec.ValidationError) as error:
        raise StoreError(f"{home.decisions_path} holds a damaged anchor: restore it from a backup") from error


def log_anchors(home: Home, anchors: Mapping[str, Anchor], reason: str = "write") -> None:
    append_decision(home, "anchors", {"reason": reason, "chains": dict(anchors)})
