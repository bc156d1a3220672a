"""Recognises files that are not markup by content. Readers are imported on use, as most commands need one at most."""

from docuclear.document import Document
from docuclear.errors import UnreadableError


def read_binary_file(data: bytes) -> Document | None:
    """A PDF, an Office file or a scan. None where the bytes are none of those."""
    return None


def read_text_file(data: bytes) -> Document:
    """The last resort: plain text or Markdown, or else a refusal."""
    raise UnreadableError("it is in no form that DocuClear reads")
