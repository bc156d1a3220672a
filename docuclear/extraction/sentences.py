"""Cuts text into sentences, and hides the stretches in which grammar should not be looked for."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

# Bounds the work done on one sentence. The longest in real acts have about 2,000 characters.
_LONGEST_SENTENCE = 5000
_ASIDE = re.compile(r"\([^()]{4,300}\)|“[^“”]{1,300}”|‘[^‘’]{1,80}’")
_BREAK = re.compile(
    r"(?<!\bArt)(?<!\bNo)(?<!\be\.g)(?<!\bi\.e)(?<!\bcf)(?<!\bMr)(?<!\bU\.S)[.?!][’”]?\s+(?=[A-Z‘“\"]|\d{1,3}\.\s)"
    r"|(?<=[^\s,:—])(?<!\bthe)\s{4,}+(?=[A-Z])"  # the gap that a heading leaves in text taken from markup
)


def masked(text: str) -> str:
    """The text at the same length, with what is in brackets or quotation marks blanked out."""
    return _ASIDE.sub(lambda aside: aside[0][0] + "_" * (len(aside[0]) - 2) + aside[0][-1], text)


def sentence_spans(text: str) -> Iterator[Span]:
    start = 0
    for found in _BREAK.finditer(text):
        yield from _bounded(start, found.start() + len(found[0].rstrip()))
        start = found.end()
    yield from _bounded(start, len(text))


def _bounded(start: int, end: int) -> Iterator[Span]:
    for piece in range(start, end, _LONGEST_SENTENCE):
        yield piece, min(end, piece + _LONGEST_SENTENCE)


def comma_spans(text: str) -> list[Span]:
    """The stretches between commas, without the space that opens them."""
    return [part.span() for part in re.finditer(r"[^,\s][^,]*", text)]


def trimmed(text: str) -> str:
    """A phrase without the punctuation and the conjunction that tie it to its neighbours."""
    text = text.strip(" ,;:.—–")
    for conjunction in (" and", " or", " but", " and/or"):
        text = text.removesuffix(conjunction)
    return text.strip(" ,;:.—–")
