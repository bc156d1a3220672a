"""Finds wording that has only changed its number, place or heading. Keys follow those, so it shows as two changes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from docuclear.analysis.changes.compare import Change
from docuclear.documents.document import GROUPINGS, Document, Provision
from docuclear.documents.wording import comparable

_FEWEST_WORDS_TO_TRAVEL = 4


class MovedText(NamedTuple):
    before: Provision
    after: Provision
    is_whole: bool  # all that it holds is the same too


def find_moves(changes: Sequence[Change], old: Document, new: Document) -> list[MovedText]:
    left = _Side(old, {change.key for change in changes if change.change != "added" and change.reworded})
    came = _Side(new, {change.key for change in changes if change.change != "removed" and change.reworded})
    moves: dict[str, MovedText] = {}

    def pair_by(mark_of: Callable[[_Side, Provision], Hashable]) -> None:
        waiting: dict[Hashable, list[Provision]] = defaultdict(list)
        for before in left.candidates:
            if before.key not in moves and (mark := mark_of(left, before)):
                waiting[mark].append(before)
        arrived = {move.after.key for move in moves.values()}
        for after in came.candidates:
            matches = [] if after.key in arrived else waiting[mark_of(came, after)]
            if origin := next((match for match in matches if match.key != after.key), None):
                matches.remove(origin)
                is_whole = after.kind not in GROUPINGS and left.whole[origin.key] == came.whole[after.key]
                moves[origin.key] = MovedText(origin, after, is_whole)

    def among_siblings(side: _Side, provision: Provision) -> Hashable:
        parent = moves[provision.parent].after.key if side is left and provision.parent in moves else provision.parent
        words = side.whole[provision.key] if provision.kind in GROUPINGS else comparable(provision.text)
        words = words or side.whole[provision.key]
        return words and (parent, comparable(provision.heading), words)

    pair_by(lambda side, p: side.is_telling(side.whole[p.key]) and (p.kind, comparable(p.heading), side.whole[p.key]))
    pair_by(among_siblings)
    pair_by(lambda side, p: side.is_telling(comparable(p.text)) and comparable(p.text))
    pair_by(lambda side, p: is_known_by_heading(p) and side.whole[p.key])
    return list(moves.values())


def is_known_by_heading(provision: Provision) -> bool:
    return provision.kind == "heading" or (provision.kind in GROUPINGS and not provision.label)


class _Side:
    def __init__(self, document: Document, changed: set[str]) -> None:
        self.candidates = [provision for provision in document.in_force if provision.key in changed]
        self.whole: dict[str, str] = {}  # its text with that of all it holds; a grouping is known by its first key
        self._occurrences: Counter[str] = Counter()
        held: dict[str | None, list[Provision]] = defaultdict(list)
        for provision in reversed(document.in_force if changed else []):
            own, children = comparable(provision.text), held[provision.key][::-1]
            if provision.kind in GROUPINGS and not own:
                self.whole[provision.key] = children[0].key if children else ""
            else:
                self.whole[provision.key] = " ".join(filter(None, [own, *(self.whole[c.key] for c in children)]))
            self._occurrences[own] += 1
            held[provision.parent].append(provision)

    def is_telling(self, words: str) -> bool:
        """A few words, or a stock sentence that the act repeats, may leave one place and enter another by chance."""
        return words.count(" ") >= _FEWEST_WORDS_TO_TRAVEL and self._occurrences[words] <= 1
