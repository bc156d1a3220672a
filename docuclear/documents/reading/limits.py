"""The limits past which a file is refused, so that no one source can exhaust the machine."""

from docuclear.base.errors import UnreadableError

MAX_UNPACKED_BYTES = 200_000_000  # gzip, and a Formex zip
MAX_OFFICE_BYTES = 500_000_000
MAX_PDF_BYTES = 2_000_000_000  # scans unpack to much, but a page at a time
MAX_PDF_STREAM_BYTES = 200_000_000
MAX_FILES = 10_000
MAX_PDF_PAGES = 5_000
MAX_TAGS = 5_000_000
MAX_LINES = 1_000_000
MAX_PROVISION_DEPTH = 100


def format_size(size: int) -> str:
    return f"{size / 10**9:g} GB" if size >= 10**9 else f"{size / 10**6:g} MB"


def require_few_tags(*parts: bytes) -> None:
    """A parser's tree takes far more memory than the bytes that describe it."""
    if sum(part.count(b"<") for part in parts) > MAX_TAGS:
        raise UnreadableError(f"It has more than {MAX_TAGS:,} tags. Watch its parts as separate sources.")
