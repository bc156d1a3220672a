"""Recognises the UK publishers' markups by content. Readers are imported on use, as most commands need one at most."""

import re

from docuclear.document import Document

_CLML = re.compile(rb"<(\w+:)?Legislation\b[^>]*legislation\.gov\.uk/namespaces/legislation")


def read_uk_markup(data: bytes) -> Document | None:
    """None where the bytes are in none of these markups."""
    if _CLML.search(data, 0, 10_000):
        from docuclear.reading.clml import read_clml

        return read_clml(data)
    return None
