"""The full addresses of a re-pointed source. The decision log is shared, so it holds them only redacted."""

import secrets
from pathlib import Path

import msgspec

from docuclear.base.files import write_atomically

_FOLDER = "addresses"


def save_full_addresses(log_path: Path, former: str, to: str) -> str:
    """Returns the name to log. It is random, as a hash could be used to test guesses at a token."""
    name = secrets.token_hex(8)
    write_atomically(log_path.with_name(_FOLDER) / f"{name}.json", msgspec.json.encode([former, to]))
    return name


def load_full_addresses(log_path: Path, name: str) -> tuple[str, str] | None:
    try:
        return msgspec.json.decode((log_path.with_name(_FOLDER) / f"{name}.json").read_bytes(), type=tuple[str, str])
    except (FileNotFoundError, msgspec.DecodeError):
        return None
