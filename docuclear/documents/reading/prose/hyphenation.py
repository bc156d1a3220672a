"""Rejoins words that were hyphenated at the end of a line.

"propor-/tionate" and "e-/mails" look alike, so the document's own spelling elsewhere decides.
"""

import re
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:[-‐][^\W\d_]+)*")
_HEAD = re.compile(r"([^\W\d_]+)[-‐]$")
_TAIL = re.compile(r"[^\W\d_]+")
_MAX_WORD_LENGTH = 60
_SUSPENDED = re.compile(r"(?:and|or|to|und|oder|et|ou)\s")  # "pre- and post-market"
_KEEP_HYPHEN_AFTER = frozenset({
    "non", "self", "cross", "well", "third", "high", "low", "long", "short", "half", "full", "quasi", "opt", "one",
    "two", "three", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
})  # fmt: skip
_KEEP_HYPHEN_BEFORE = frozenset({
    "based", "related", "specific", "making", "wide", "term", "scale", "sized", "free", "friendly", "up", "out", "off",
    "party", "level", "time", "risk", "purpose", "border", "effective", "keeping", "readable", "established",
})  # fmt: skip
_ENDINGS = re.compile(r"(?:ations?|ings?|ed|e?s|ly|al|e|y|ies)$")


class LineJoiner:
    def __init__(self, lines: list[str]) -> None:
        self._spellings: set[str] = set()
        for earlier, line in pairwise(["", *lines]):
            words = _WORD.findall(line.lower().replace("‐", "-"))
            whole = words[bool(_head(earlier)) : len(words) - bool(_head(line))]
            self._spellings.update(whole)
            self._spellings.update("-".join(pair) for word in whole for pair in pairwise(word.split("-")))
        self._stems = {_ENDINGS.sub("", word) for word in self._spellings}
        votes = [self._is_spelt_as_one_word(*halves) for pair in pairwise(lines) if (halves := _halves(*pair))]
        # A word processor breaks lines only at the hyphens that the author typed, and a tagged PDF marks the others.
        marks_its_breaks = any(line.endswith("\u00ad") for line in lines)
        self._breaks_words = not marks_its_breaks and votes.count(True) >= votes.count(False)

    def join(self, lines: list[str]) -> str:
        pieces = []
        for line, following in pairwise(lines):
            if line.endswith("\u00ad"):
                pieces.append(line[:-1])
            elif _head(line) and _SUSPENDED.match(f"{following} ") and not self._has_known_spelling(line, following):
                pieces.append(f"{line} ")
            elif (halves := _halves(line, following)) and self._is_one_word(*halves):
                pieces.append(line[:-1])
            else:
                pieces.append(line if re.search(r"\w[-‐/]$", line[-2:]) else f"{line} ")
        return "".join([*pieces, lines[-1]])

    def _has_known_spelling(self, line: str, following: str) -> bool:
        halves = _halves(line, following)
        return halves is not None and self._is_spelt_as_one_word(*halves) is not None

    def _is_spelt_as_one_word(self, head: str, tail: str) -> bool | None:
        solid, hyphenated = (head + tail).lower(), f"{head}-{tail}".lower()
        for format_name, is_one_word in ((hyphenated, False), (solid, True)):
            if format_name in self._spellings:
                return is_one_word
        for format_name, is_one_word in ((hyphenated, False), (solid, True)):
            if _ENDINGS.sub("", format_name) in self._stems:
                return is_one_word
        return None

    def _is_one_word(self, head: str, tail: str) -> bool:
        if (is_one_word := self._is_spelt_as_one_word(head, tail)) is not None:
            return is_one_word
        if len(head) < 2 or head[-1].isupper() != tail[0].isupper():
            return False
        head, tail = head.lower(), tail.lower()
        if head in _KEEP_HYPHEN_AFTER or tail in _KEEP_HYPHEN_BEFORE:
            return False
        both_are_words = min(len(head), len(tail)) > 3 and {head, tail} <= self._spellings
        return self._breaks_words and not both_are_words


def _head(line: str) -> str:
    match = _HEAD.search(line[-_MAX_WORD_LENGTH:]) if line.endswith(("-", "‐")) else None
    return match[1] if match else ""


def _halves(line: str, following: str) -> tuple[str, str] | None:
    head, tail = _head(line), _TAIL.match(following)
    return (head, tail[0]) if head and tail else None
