"""What an amendment did to the words of one provision."""

from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from docuclear.analysis.audience.act_index import ActIndex
from docuclear.analysis.audience.parties import words_of
from docuclear.analysis.changes.natures import ChangeNature, natures_of
from docuclear.analysis.extraction.text.sentences import sentence_spans
from docuclear.documents.document import Provision
from docuclear.documents.wording import comparable


class EditedSide(NamedTuple):
    """The provision in one of the two versions."""

    provision: Provision
    sentences: tuple[str, ...]  # those that the other version lacks


class ProvisionEdit(NamedTuple):
    old: EditedSide | None
    new: EditedSide | None
    words: tuple[str, ...]  # those that came or went
    nature: ChangeNature

    @property
    def is_substantive(self) -> bool:
        """More than a move, a new name, a cross-reference or punctuation."""
        return self.nature.is_substantive and self.nature.wording != "reference"


class IndexedAmendment:
    def __init__(self, old: ActIndex, new: ActIndex) -> None:
        self.old, self.new = old, new
        self._natures = natures_of(old.document, new.document)
        self.edit_of = cache(self._edit_of)

    def _edit_of(self, key: str) -> ProvisionEdit:
        before, after = self.old.provisions.get(key), self.new.provisions.get(key)
        was, now = (words_of(each.text) if each else [] for each in (before, after))
        steps = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
        words = tuple(word for tag, i, j, m, n in steps if tag != "equal" for word in (*was[i:j], *now[m:n]))
        return ProvisionEdit(
            _side(before, after), _side(after, before), words, self._natures.get(key, ChangeNature("reworded"))
        )


def _side(provision: Provision | None, other: Provision | None) -> EditedSide | None:
    if provision is None:
        return None
    kept = set(map(comparable, _sentences(other.text))) if other else set()
    return EditedSide(provision, tuple(s for s in _sentences(provision.text) if comparable(s) not in kept))


def _sentences(text: str) -> list[str]:
    return [line[start:end] for line in text.split("\n") for start, end in sentence_spans(line)]
