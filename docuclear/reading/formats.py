"""Recognises a file by its content and hands it to the reader for that markup."""

import re
import zlib

from docuclear.document import Document
from docuclear.errors import UnreadableError
from docuclear.reading.eu_formats import read_eu_markup
from docuclear.reading.file_formats import is_markdown_with_html, read_binary_file, read_text_file
from docuclear.reading.selectors import NO_SELECTORS, Selectors
from docuclear.reading.uk_formats import read_uk_markup

_LARGEST_DOCUMENT = 200_000_000
_HTML = re.compile(
    rb"\A(?!.*<(\w+:)?(akomaNtoso|feed|rss)[\s>])"  # these hold <p> and <div> too
    rb".*?<(!doctype\s+html|html|body|main|article|div|p|h[1-6])[\s>]",
    re.IGNORECASE | re.DOTALL,
)


def read_document(data: bytes, selectors: Selectors = NO_SELECTORS) -> Document:
    """The document in these bytes, whole, or an `UnreadableError` that says why there is none."""
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data)
    if not data.strip():
        raise UnreadableError("it is empty")
    document = _read(data, selectors)
    if not any(provision.text or provision.repealed for provision in document.provisions):
        raise UnreadableError("it holds no text to track")
    return document


def _read(data: bytes, selectors: Selectors) -> Document:
    if document := read_binary_file(data) or read_uk_markup(data) or read_eu_markup(data):
        return document
    if _HTML.search(data, 0, 10_000) and not is_markdown_with_html(data):
        from docuclear.reading.webpage import read_webpage  # trafilatura takes longer to load than an act to read

        return read_webpage(data, selectors)
    return read_text_file(data)


def _gunzip(data: bytes) -> bytes:
    stream = zlib.decompressobj(31)
    try:
        content = stream.decompress(data, _LARGEST_DOCUMENT)
    except zlib.error as error:
        raise UnreadableError(f"its gzip stream is damaged ({error})") from error
    if not stream.eof:
        raise UnreadableError("its gzip stream is cut off, or unpacks to more than 200 MB")
    return content
