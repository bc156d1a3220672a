"""The words that a rewording replaced, and whether they are only editorial, cross-references or a name."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from docuclear.analysis.changes.words import Words, content_words
from docuclear.analysis.extraction.references.citation_parser import PARENTHETICAL, find_phrases
from docuclear.analysis.redline import redline
from docuclear.documents.document import Document

_ARTICLES = frozenset({"the", "a", "an"})
_OF_THIS = re.compile(r",? of this (?:Article|Regulation|Directive|Act|Part|Chapter|Schedule|section|paragraph)\b")
_JOINT = re.compile(r"[;,] ?(and|or)\W*$")
_CITATIONS = re.compile(r"§(?:[ ,]|\b(?:and|or|in|of|to)\b|§)*§|§")
_OMISSION = re.compile(r" ?\.\.\.")  # legislation.gov.uk's mark for repealed words
_MIN_RENAMINGS, _MAX_NAME_WORDS = 3, 6


class Replacement(NamedTuple):
    old: str
    new: str
    follows: str = ""  # the kept words just before it

    @property
    def words(self) -> tuple[Words, Words]:
        return plain_words(self.old), plain_words(self.new)


def plain_words(text: str) -> Words:
    """Less what a drafter adds or drops in tidying."""
    words = content_words(_OF_THIS.sub("", text).replace("(a)", "(a_)"))
    return tuple(word for word in words if word not in _ARTICLES)


def replacements(before: str, after: str) -> list[Replacement]:
    """Those that are more than editorial."""
    joints = [joint[1] for text in (before, after) if (joint := _JOINT.search(text))]
    swapped = [Replacement(*joints)] if len(set(joints)) == 2 else []
    if plain_words(before) == plain_words(after):
        return swapped
    found: list[Replacement] = []
    edit = Replacement("", "")
    for kind, text in redline(*(_JOINT.sub("", _OMISSION.sub("", each)) for each in (before, after))):
        if kind == "kept":
            found.append(edit)
            edit = Replacement("", "", text.rpartition("\n")[2])
        else:
            edit = edit._replace(old=text) if kind == "deleted" else edit._replace(new=text)
    return [each for each in (*found, edit) if len(set(each.words)) == 2] + swapped


def changed_references(before: str, after: str) -> tuple[list[str], list[str]] | None:
    """The citations that were dropped and those that were added, if nothing else differs."""
    (was, old_rest), (now, new_rest) = _cut_citations(before), _cut_citations(after)
    if was == now or old_rest != new_rest or not set(old_rest) - {"_cited_"}:
        return None
    return [cited for cited in was if cited not in now], [cited for cited in now if cited not in was]


def renamings(edits: Iterable[Replacement], new: Document) -> set[tuple[Words, Words]]:
    """A name that is replaced wherever it stood. One that is still used has had some of its work given to another."""
    counts = Counter(
        _without_possessive(edit).words
        for edit in edits
        if all(0 < len(words) <= _MAX_NAME_WORDS for words in edit.words)
        and all(re.search(r"\b[A-Z][A-Za-z]", text) and not any(find_phrases(text)) for text in (edit.old, edit.new))
    )
    repeated = {names: count for names, count in counts.items() if count >= _MIN_RENAMINGS}
    remaining = " ".join(word for p in new.in_force for word in plain_words(p.text)) if repeated else ""
    return {
        (was, now)
        for (was, now), count in repeated.items()
        if _MIN_RENAMINGS * f" {remaining} ".replace(f" {' '.join(now)} ", " ").count(f" {' '.join(was)} ") <= count
    }


def is_renaming(edit: Replacement, names: set[tuple[Words, Words]]) -> bool:
    return _without_possessive(edit).words in names


def _without_possessive(edit: Replacement) -> Replacement:
    return Replacement(*(re.sub(r"['’]s\b", "", text) for text in (edit.old, edit.new)))


def _cut_citations(text: str) -> tuple[list[str], Words]:
    text = re.sub(r" (?=,)", "", _OMISSION.sub("", _OF_THIS.sub("", text)))
    cited, rest, position = [], [], 0
    for phrase in find_phrases(text):
        cited.append(PARENTHETICAL.sub("", text[phrase.start : phrase.end]))
        rest.append(text[position : phrase.start])
        subject = PARENTHETICAL.match(text, phrase.end)
        position = subject.end() if subject else phrase.end
    return cited, plain_words(_CITATIONS.sub(" _cited_ ", "§".join([*rest, text[position:]])))
