"""Recognises files that are not markup by content. Readers are imported on use, as most commands need one at most."""

import re

from docuclear.document import Document
from docuclear.errors import UnreadableError
from docuclear.reading.limits import MOST_LINES
from docuclear.reading.office_formats import MEDIA_TYPES, office_format

_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-")
_IMAGES = {
    "image/png": re.compile(rb"\x89PNG\r\n"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/tiff": re.compile(rb"II\*\x00|MM\x00\*"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    "image/gif": re.compile(rb"GIF8[79]a"),
    "image/bmp": re.compile(rb"BM....\x00{4}", re.DOTALL),
}
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")  # some editors end a file with \x1a
_UNKNOWN = "it is in no form that DocuClear reads"
_NOT_DOCUMENTS = {
    "it is a feed, which lists documents: track the address of one of them": re.compile(
        r"\s*(?:<[?!][^>]*>\s*)*<(?:\w+:)?(?:feed|rss|RDF)[\s>]"
    ),
    "it is XML in a vocabulary that DocuClear does not read": re.compile(
        r"\s*(?:<\?xml|<!DOCTYPE|(?:<!--[^>]*>\s*)*<([\w:.-]+)(?:\s[^>]*)?(?:/>\s*\Z|>\s*<|>(?s:.*)</\1>\s*\Z))"
    ),
    "it is JSON, which is data and not a document": re.compile(
        r'\s*(?:\[\s*)*(?:\{\s*["}]|\[\s*(?:"|\]\s*\Z|\d+\s*,))'
    ),
}
_MARKDOWN = re.compile(
    r"^(?: {0,3}#{1,6}[ \t]+\S|```|[ \t]*(?:={3,}|-{3,})\s*$|[ \t]*\|? ?:?-{3,}:? ?\||> )"
    r"|\*\*\w|\]\([^\s)]+[/.#]|\[\^\w+\]",
    re.MULTILINE,
)
_HASH_HEADING = re.compile(rb"(?:\A(?:\xef\xbb\xbf)?|\n\r?\n|>\r?\n)#{1,6} +\S")
_NOT_IN_MARKDOWN = re.compile(rb"<(?:[?]xml|!doctype|html|head|body|main|pre|script|style|textarea)\b", re.IGNORECASE)


def is_markdown_with_html(data: bytes) -> bool:
    """Markdown may open with a centred logo, or quote a page. Its first heading comes before any frame of a page."""
    heading = _HASH_HEADING.search(data, 0, 10_000)
    return heading is not None and not _NOT_IN_MARKDOWN.search(data, 0, heading.start())


def read_binary_file(data: bytes) -> Document | None:
    """A PDF, an Office file or a scan. None where the bytes are none of those."""
    if _PDF.match(data):
        from docuclear.reading.pdf import read_pdf

        return read_pdf(data)
    if form := office_format(data):
        from docuclear.reading.office import read_office_file

        return read_office_file(data, form, MEDIA_TYPES[form])
    for media_type, signature in _IMAGES.items():
        if signature.match(data):
            from docuclear.reading.pdf import read_image

            return read_image(data, media_type)
    return None


def read_text_file(data: bytes) -> Document:
    """The last resort: plain text or Markdown, or else a refusal."""
    if data.startswith(b"PK\x03\x04"):
        raise UnreadableError("it is a zip that is neither Formex nor an Office file: unpack it and name one document")
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_LINES:
        raise UnreadableError(f"it has more than {MOST_LINES:,} lines: watch its parts as separate sources")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise UnreadableError(
            f"{_UNKNOWN}: byte {error.start} is not UTF-8. If it is text, save it as UTF-8"
        ) from error
    if control := _CONTROL_CHARACTERS.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise UnreadableError(f"{_UNKNOWN}: line {line} holds the control character U+{ord(control[0]):04X}")
    text = text.replace("\u00a0", " ")  # pasted from a page, it would hide Markdown's marks
    has_html = is_markdown_with_html(data)
    for cause, opening in _NOT_DOCUMENTS.items():
        if opening.match(text) and not has_html:
            raise UnreadableError(cause)
    if _MARKDOWN.search("\n".join(text.splitlines())):
        from docuclear.reading.markdown import read_markdown

        return read_markdown(text)
    from docuclear.reading.plain_text import read_plain_text

    return read_plain_text(text)
