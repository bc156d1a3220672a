"""The words of a text that carry its meaning."""

import re

from docuclear.documents.wording import comparable

_WORD = re.compile(r"\d+(?:[.,]\d+)+|\w+|[%£€$<>=≤≥]")
_LIST_JOINT = re.compile(r"(?:[;,] ?(?:and|or)|[;,.:—])\W*$", re.MULTILINE)


def content_words(text: str) -> list[str]:
    """Without case, punctuation, or the "and" that moves along a list when an item is added."""
    return _WORD.findall(comparable(_LIST_JOINT.sub("", text)).casefold())
