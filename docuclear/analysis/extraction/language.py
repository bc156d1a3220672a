"""Detects text that is not English, for documents that do not declare their language."""

import re

from docuclear.analysis.extraction.text.lexicon import word_set

_ENGLISH = word_set("the of and that shall must may should with which this be by or not from any you")
# Common in the Union's other languages, and neither English words nor the labels of points.
_FOREIGN = word_set(
    """le la les des du et une dans doit est que qui der die das und nicht den von muss el los las del por debe il di
    che della deve não uma dos het een van och att av og af skal ja että tai się oraz lub przez nebo alebo že az és
    hogy și să sau ir un ali ili koji που και της το на да от"""
)
_MIN_FOREIGN_WORDS = 3
ENGLISH_ONLY = "Obligations and cross-references are found in English text only"


def is_foreign(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text.lower())
    foreign = sum(word in _FOREIGN for word in words)
    return foreign >= _MIN_FOREIGN_WORDS and foreign > 4 * sum(word in _ENGLISH for word in words)
