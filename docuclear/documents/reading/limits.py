"""The sizes past which a file is refused, so that no one source can exhaust the machine."""

from docuclear.base.errors import UnreadableError

LARGEST_UNPACKED = 200_000_000  # gzip, and a Formex zip
LARGEST_OFFICE_CONTENT = 500_000_000
LARGEST_PDF_CONTENT = 2_000_000_000  # scans unpack to much, but a page at a time
LARGEST_PDF_STREAM = 200_000_000
MOST_FILES = 10_000
MOST_PDF_PAGES = 5_000
MOST_TAGS = 5_000_000
MOST_LINES = 1_000_000
DEEPEST_PROVISION = 100


def in_words(size: int) -> str:
    return f"{size / 10**9:g} GB" if size >= 10**9 else f"{size / 10**6:g} MB"


def require_few_tags(*parts: bytes) -> None:
    """A parser's tree takes far more memory than the bytes that describe it."""
    if sum(part.count(b"<") for part in parts) > MOST_TAGS:
        raise UnreadableError(f"It has more than {MOST_TAGS:,} tags. Watch its parts as separate sources.")
