"""What an amendment did to the words of one provision."""

from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from docuclear.analysis.audience.act_index import ActIndex
from docuclear.analysis.audience.parties import words_of
from docuclear.analysis.extraction.text.sentences import sentence_spans
from docuclear.documents.document import Provision
from docuclear.documents.wording import comparable


class EditedSide(NamedTuple):
    """The provision in one of the two versions."""

    provision: Provision
    sentences: tuple[str, ...]  # those that the other version lacks


class Edit(NamedTuple):
    old: EditedSide | None
    new: EditedSide | None
    words: tuple[str, ...]  # those that came or went
    is_substantive: bool  # more than a move, a new name, a cross-reference or punctuation


class Amendment:
    def __init__(self, old: ActIndex, new: ActIndex) -> None:
        self.old, self.new = old, new
        self.edit_of = cache(self._edit_of)

    def _edit_of(self, key: str) -> Edit:
        before, after = self.old.provisions.get(key), self.new.provisions.get(key)
        was, now = (words_of(each.text) if each else [] for each in (before, after))
        steps = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
        words = tuple(word for tag, i, j, m, n in steps if tag != "equal" for word in (*was[i:j], *now[m:n]))
        is_substantive = any(word.isalpha() and len(word) > 3 for word in words) or "not" in words
        return Edit(_side(before, after), _side(after, before), words, is_substantive)


def _side(provision: Provision | None, other: Provision | None) -> EditedSide | None:
    if provision is None:
        return None
    kept = set(map(comparable, _sentences(other.text))) if other else set()
    return EditedSide(provision, tuple(s for s in _sentences(provision.text) if comparable(s) not in kept))


def _sentences(text: str) -> list[str]:
    return [line[start:end] for line in text.split("\n") for start, end in sentence_spans(line)]
