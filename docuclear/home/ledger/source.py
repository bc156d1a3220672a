"""A source: one address that is watched, under one id."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from msgspec import Struct, field

from docuclear.base.errors import InputError
from docuclear.base.names import checked_id, checked_regime
from docuclear.base.redaction import shown_address
from docuclear.documents.celex import celex_address

SOURCE_TYPES = ("legislation", "guidance", "case-law", "enforcement-notice")


class Source(Struct, frozen=True):
    id: str
    regime: str
    type: str
    # A web address, or a path: absolute, or relative to the home. It may hold a token: only fetch it or compare it.
    address: str = field(name="url")

    @property
    def url(self) -> str:
        """The redacted address. All but fetching uses this, so that no new report or log line can print a token."""
        return shown_address(self.address)

    def __repr__(self) -> str:
        return f"Source({self.id!r}, {self.regime!r}, {self.type!r}, {self.url!r})"

    def local_path(self, home_root: Path) -> Path | None:
        path = as_path(self.address)
        return home_root / path if path else None


def as_path(address: str) -> Path | None:
    if address.lower().startswith("file://"):
        return Path(unquote(urlsplit(address).path))
    return None if "://" in address else Path(address).expanduser()


def checked_source(source_id: str, regime: str, source_type: str, url: str) -> Source:
    """A source from what a person typed."""
    source_id = checked_id(shown_address(source_id.strip()), "source")  # the columns may be in the wrong order
    known_type = "-".join(source_type.lower().replace("_", " ").split())
    if known_type not in SOURCE_TYPES:
        raise InputError(f"{shown_address(source_type)!r} is not a source type. Use one of {', '.join(SOURCE_TYPES)}.")
    return Source(
        source_id, checked_regime(regime), known_type, _checked_address(celex_address(url.strip()) or url.strip())
    )


def _checked_address(address: str) -> str:
    if re.match(r"[^/]*://[^/?#]*@", address):
        raise InputError("The address holds a user name or password, which the ledger would show to all. Leave it out.")
    try:
        parts = urlsplit(address)
        on_the_web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        valid = bool(address) and address.isprintable() and (on_the_web or as_path(address) is not None)
    except (ValueError, RuntimeError):
        valid = False
    if not valid:
        raise InputError(
            f"{shown_address(address)!r} is not an address. Give an http:// or https:// URL, or the path of a file."
        )
    # A row that holds both "|" and "%7C" has no exact encoding; in a URL the lower-case escape means the same.
    return address.replace("|", "%7c") if on_the_web else address
