"""The text of an RTF file. Only in its plain output does xberg keep two bold paragraphs apart."""

import re

from docuclear.base.errors import UnreadableError
from docuclear.documents.reading.xberg_engine import extract

_LABEL = re.compile(rb"\{\\(?:listtext|pntext)\b ?([^{}]*)\}")  # a list's number as last shown, which xberg skips
_LIST = re.compile(rb"(?<!\\)\\(?:ls|ilvl)\d+ ?")
_HEADERS_AND_NOTES = re.compile(rb"(?<=\{)\\(?:(?:header|footer)[lrf]?|footnote)\b")
_DELETION = re.compile(rb"(?<!\\)\\deleted\b")  # xberg reads the deleted words as wording
_JOINER = 0x2060  # an invisible character ends each label, because xberg puts it in a paragraph of its own


def text_of(data: bytes, media_type: str) -> str:
    if _DELETION.search(data):
        raise UnreadableError("It is an RTF file with tracked changes. Accept or reject them, or save it as .docx.")
    data = _LABEL.sub(lambda label: b"{%s\\uc1\\u%d?}" % (label[1], _JOINER), data)
    data = _HEADERS_AND_NOTES.sub(rb"\\*\\skipped", _LIST.sub(b"{}", data))
    return re.sub(rf"{chr(_JOINER)}\s+", " ", extract(data, media_type, "plain").content)
