"""Finds a provision whose wording is a stretch of another's: a sentence recast as a list, or a list as a sentence."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from docuclear.analysis.changes.replacements import plain_words
from docuclear.analysis.changes.words import WORD, Words, content_words, shared_runs
from docuclear.documents.document import Provision

_SHARE_OF_AN_ITEM, _SHARE_OF_ANOTHER = 0.6, 0.75
_MIN_WORDS_OF_AN_ITEM, _MIN_WORDS_OF_ANOTHER = 3, 8
_SHORT, _SHARE_OF_A_SHORT_ONE = 12, 0.8
_MAX_HOLDERS, _MAX_COMPARED = 40, 2_000_000


class Stretch(NamedTuple):
    piece: Provision
    holder: Provision  # in the other version
    start: int
    end: int


def find_stretches(
    pieces: Sequence[Provision], holders: Sequence[Provision], counterparts: Mapping[str, Provision]
) -> list[Stretch]:
    """`counterparts` gives, by its key, what a holder is in the pieces' version. Words still there have not left it."""
    by_unit = defaultdict(list)
    for holder in holders:
        by_unit[(counterparts.get(holder.key) or holder).unit].append(holder)
    found = [
        each
        for piece in pieces
        for holder in by_unit[piece.unit][:_MAX_HOLDERS]
        if piece.unit and piece.key != holder.key and (counterpart := counterparts.get(holder.key)) is not piece
        for each in _stretch(piece, holder, counterpart)
    ]
    taken: dict[str, Stretch] = {}
    for _, stretch in sorted(found, key=lambda each: -each[0]):
        others = (other for other in taken.values() if other.holder is stretch.holder)
        if not any(_overlap(stretch, other) for other in others):
            taken.setdefault(stretch.piece.key, stretch)
    return [taken[piece.key] for piece in pieces if piece.key in taken]


def find_combined(
    pieces: Sequence[Provision], holders: Sequence[Provision], terms: Callable[[str], set[str]]
) -> Iterator[Stretch]:
    """Sentences from anywhere in the act that a new one says together, often in the plural."""
    stems = {holder.key: _stems(holder.text) for holder in holders}
    vocabularies = {key: set(words) for key, words in stems.items()}
    for piece in pieces if len(pieces) * len(holders) <= _MAX_COMPARED else ():
        own = _stems(piece.text)
        vocabulary = set(own)
        found = [
            holder
            for holder in (holders if len(own) > _SHORT else ())
            if vocabulary <= vocabularies[holder.key]
            and len(stems[holder.key]) <= 2.5 * len(own)
            and sum(run.size for run in shared_runs(own, stems[holder.key])) >= _SHARE_OF_A_SHORT_ONE * len(own)
            and terms(piece.text) <= terms(holder.text)
        ]
        if len(found) == 1:
            yield Stretch(piece, found[0], 0, len(found[0].text))


def _stems(text: str) -> Words:
    return tuple(word.removesuffix("s") for word in plain_words(text))


def without(text: str, stretches: Sequence[Stretch]) -> str:
    kept, position = [], 0
    for stretch in sorted(stretches, key=lambda each: each.start):
        kept.append(text[position : stretch.start])
        position = max(position, stretch.end)
    return "…".join([*kept, text[position:]])


def _stretch(piece: Provision, holder: Provision, counterpart: Provision | None) -> Iterator[tuple[float, Stretch]]:
    is_item = piece.key.startswith(f"{(counterpart or holder).key}/")
    share, fewest = (
        (_SHARE_OF_AN_ITEM, _MIN_WORDS_OF_AN_ITEM) if is_item else (_SHARE_OF_ANOTHER, _MIN_WORDS_OF_ANOTHER)
    )
    own, places = content_words(piece.text), list(WORD.finditer(holder.text))
    words = tuple(place[0].casefold() for place in places)
    share = share if len(own) > _SHORT else _SHARE_OF_A_SHORT_ONE
    if len(own) < fewest or len(set(own) & set(words)) < share * len(set(own)):
        return
    staying = shared_runs(words, content_words(counterpart.text)) if counterpart else []
    gone = list(words)
    for run in staying:
        if run.size > 2:
            gone[run.a : run.a + run.size] = [""] * run.size
    runs = shared_runs(tuple(gone), own)
    while runs[1:] and runs[0].size < 3 and runs[1].a - runs[0].a > 6:  # a stray "the" far from the rest
        runs.pop(0)
    while runs[1:] and runs[-1].size < 3 and runs[-1].a - runs[-2].a - runs[-2].size > 6:
        runs.pop()
    shared = sum(run.size for run in runs)
    if shared >= max(fewest, share * len(own)):
        first, last = runs[0].a, runs[-1].a + runs[-1].size - 1
        if 2 * shared > last - first:
            yield shared * shared / len(own), Stretch(piece, holder, places[first].start(), places[last].end())


def _overlap(one: Stretch, other: Stretch) -> bool:
    shared = min(one.end, other.end) - max(one.start, other.start)
    return 2 * shared > min(one.end - one.start, other.end - other.start)
