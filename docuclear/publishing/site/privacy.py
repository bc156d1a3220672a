"""The report may be published, so it says nothing of this machine's folders, and gives no address's secrets."""

from msgspec.structs import replace

from docuclear.base.redaction import hide_addresses
from docuclear.home.folder import Home
from docuclear.sources.status import SourceStatus


def public_status(home: Home, status: SourceStatus) -> SourceStatus:
    return replace(
        status,
        error=status.error and public_text(home, status.error),
        warnings=tuple(public_text(home, warning) for warning in status.warnings),
    )


def public_text(home: Home, text: str) -> str:
    """A file in the home goes by its path from there, and any other by its name alone."""
    return hide_addresses(text.replace(f"{home.root}/", "").replace(str(home.root), "the home"))
