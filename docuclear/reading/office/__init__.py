"""Reads Office files through xberg, by way of Markdown."""

from msgspec.structs import replace

from docuclear.document import Document
from docuclear.reading.markdown import read_markdown
from docuclear.reading.office.engine import extract, require_xberg


def read_office_file(data: bytes, form: str, media_type: str) -> Document:
    require_xberg(f"it is an Office file ({form})")
    return replace(read_markdown(extract(data, media_type).content), format=form)
