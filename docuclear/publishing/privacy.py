"""Text that may be published or shared: it names no folder of this machine, and gives no address's secrets."""

from msgspec.structs import replace

from docuclear.base.redaction import hide_addresses
from docuclear.home.folder import Home
from docuclear.sources.management.status import SourceStatus


def public_status(home: Home, status: SourceStatus) -> SourceStatus:
    return replace(
        status,
        error=status.error and public_text(home, status.error),
        warnings=tuple(public_text(home, warning) for warning in status.warnings),
    )


def public_text(home: Home, text: str) -> str:
    """A file in the home is given by its path from there, and any other file by its name alone."""
    return hide_addresses(text.replace(f"{home.root}/", "").replace(str(home.root), "the home"))


def describe_unexpected(error: Exception) -> str:
    """For an error whose message may quote a secret or a customer's data. Its kind is all that a bug report has."""
    return f"An unexpected error occurred ({type(error).__name__}). If it happens again, report it as a bug."
