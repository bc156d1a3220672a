"""A document in a file that a user names."""

from pathlib import Path

from docuclear.base.errors import UnreadableError
from docuclear.base.files import read_given_file
from docuclear.documents.document import Document
from docuclear.documents.reading.formats import read_document
from docuclear.documents.reading.selectors import Selectors


def read_file_as_document(path: Path, selectors: Selectors) -> Document:
    try:
        return read_document(read_given_file(path), selectors)
    except UnreadableError as error:
        raise UnreadableError(f"Cannot read {path}. {error}") from error
