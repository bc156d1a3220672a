"""Recognises the EU publishers' markups by content. Readers are imported on use, as most commands need one at most."""

import re

from docuclear.document import Document

_EURLEX = re.compile(
    rb"""class=["']((oj-)?(doc-ti|ti-art|hd-date)|title-doc-first|title-article-norm)["' ]|<title>Consolidated TEXT:"""
    rb"""|<meta name="WT.z_docID"(?!(?s:.*)id="document1")"""  # the portal's page for an act, with no text on it
)


def read_eu_markup(data: bytes) -> Document | None:
    """None where the bytes are in none of these markups."""
    if _EURLEX.search(data):
        from docuclear.reading.eurlex import read_eurlex

        return read_eurlex(data)
    return None
