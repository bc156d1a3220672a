"""The report may be published, so it says nothing of this machine's folders, and gives no address's secrets."""

import re

from msgspec.structs import replace

from docuclear.home import Home
from docuclear.sources.status import SourceStatus

_FOLDERS = re.compile(r"(?<![^\s'\"(])(?:file://|~)?(?:/[^/\s'\"]+(?: [^/\s'\"]+(?=/))*)+/(?=[^/\s])")


def public_status(home: Home, status: SourceStatus) -> SourceStatus:
    return replace(
        status,
        url=status.url and public_text(home, status.url),
        error=status.error and public_text(home, status.error),
        warnings=tuple(public_text(home, warning) for warning in status.warnings),
    )


def public_text(home: Home, text: str) -> str:
    """A file in the home goes by its path from there, and any other by its name alone."""
    return _FOLDERS.sub("", text.replace(f"{home.root}/", "").replace(str(home.root), "the home"))
