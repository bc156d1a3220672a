"""Recognises a file by its content and hands it to the reader for that markup."""

import re
import zlib

from docuclear.document import Document
from docuclear.errors import UnreadableError

_LARGEST_DOCUMENT = 200_000_000
_CLML = re.compile(rb"<(\w+:)?Legislation\b[^>]*legislation\.gov\.uk/namespaces/legislation")
_EURLEX = re.compile(
    rb"""class=["']((oj-)?(doc-ti|ti-art|hd-date)|title-doc-first|title-article-norm)["' ]|<title>Consolidated TEXT:"""
    rb"""|<meta name="WT.z_docID"(?!(?s:.*)id="document1")"""  # the portal's page for an act, with no text on it
)
_HTML = re.compile(
    rb"\A(?!.*<(\w+:)?(akomaNtoso|feed|rss)[\s>])"  # these hold <p> and <div> too
    rb".*?<(!doctype\s+html|html|body|main|article|div|p|h[1-6])[\s>]",
    re.IGNORECASE | re.DOTALL,
)


def read_document(data: bytes) -> Document:
    """The document in these bytes, whole, or an `UnreadableError` that says why there is none."""
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data)
    if not data.strip():
        raise UnreadableError("it is empty")
    document = _read(data)
    if not any(provision.text or provision.repealed for provision in document.provisions):
        raise UnreadableError("it holds no text to track")
    return document


def _read(data: bytes) -> Document:
    # Readers are imported on use: trafilatura alone takes longer to load than an act takes to read.
    if _CLML.search(data, 0, 10_000):
        from docuclear.reading.clml import read_clml

        return read_clml(data)
    if _EURLEX.search(data):
        from docuclear.reading.eurlex import read_eurlex

        return read_eurlex(data)
    if _HTML.search(data, 0, 10_000):
        from docuclear.reading.webpage import read_webpage

        return read_webpage(data)
    raise UnreadableError("it is not EUR-Lex XHTML, legislation.gov.uk XML or a web page")


def _gunzip(data: bytes) -> bytes:
    stream = zlib.decompressobj(31)
    try:
        content = stream.decompress(data, _LARGEST_DOCUMENT)
    except zlib.error as error:
        raise UnreadableError(f"its gzip stream is damaged ({error})") from error
    if not stream.eof:
        raise UnreadableError("its gzip stream is cut off, or unpacks to more than 200 MB")
    return content
