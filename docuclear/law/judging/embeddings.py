"""Embeddings, for finding the earlier decisions that are most like a change."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Sequence

from docuclear.law.judging.endpoint import Endpoint

WORD_COUNTS = "word-counts-256"
_DIMENSIONS = 256
_MAX_INPUT_LENGTH = 500  # small embedders take 512 tokens, and a server may refuse more rather than cut it


def embed(endpoint: Endpoint, text: str) -> tuple[str, list[float]]:
    """The model's name and a vector of length 1. With no embedding model set, it is made from the words alone."""
    model = endpoint.settings.embedding_model
    vector = endpoint.embed(text[:_MAX_INPUT_LENGTH]) if model else _word_counts(text)
    length = math.hypot(*vector) or 1
    return model or WORD_COUNTS, [round(value / length, 4) for value in vector]


def similarity(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(one, other, strict=False))


def _word_counts(text: str) -> list[float]:
    counts = Counter(zlib.crc32(word.encode()) % _DIMENSIONS for word in re.findall(r"\w{3,}", text.lower()))
    return [math.sqrt(counts[dimension]) for dimension in range(_DIMENSIONS)]
