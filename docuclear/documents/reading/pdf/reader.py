"""From the rows of a PDF or a scan to its document."""

from msgspec.structs import replace

from docuclear.base.errors import UnreadableError
from docuclear.documents.document import Document
from docuclear.documents.reading.eu.instruments import celex_in_title
from docuclear.documents.reading.pdf.footnotes import strip_footnotes
from docuclear.documents.reading.pdf.journal import imprint_of, strip_markers
from docuclear.documents.reading.pdf.layout import lines_of
from docuclear.documents.reading.pdf.margins import strip_margins
from docuclear.documents.reading.pdf.ocr import recognise
from docuclear.documents.reading.pdf.pages import pages_of
from docuclear.documents.reading.pdf.rows import Page, body_size
from docuclear.documents.reading.prose import read_lines

_BY_OCR = "It was read by OCR, which can misread words and numbers: check any change against the page."


def read_pdf(data: bytes) -> Document:
    pages = pages_of(data)
    return _read_pages(pages, "pdf" if all(row.size for page in pages for row in page) else "pdf-scanned")


def read_image(data: bytes, media_type: str) -> Document:
    return _read_pages(recognise(data, media_type, "It is an image, with no text layer."), "image")


def _read_pages(pages: list[Page], form: str) -> Document:
    imprint = imprint_of(strip_margins(pages))
    size = body_size(pages)
    strip_footnotes(pages, size)
    if imprint:
        strip_markers(pages)
    if not any(pages):
        raise UnreadableError("It holds no text. Its pages are blank, or only pictures.")
    document = read_lines(lines_of(pages, size), form, is_official=imprint is not None)
    if form != "pdf":
        document = replace(document, warnings=(_BY_OCR,))
    if imprint is None:
        return document
    day = imprint.date
    return replace(
        document,
        language=imprint.language,
        effective_on=day.isoformat() if day else None,
        identifier=imprint.celex or celex_in_title([document.title], day.year if day else None),
    )
