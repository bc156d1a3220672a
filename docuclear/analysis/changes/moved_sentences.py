"""Finds a sentence that has left one provision for another of the same article, or of the article that replaced it."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from docuclear.analysis.changes.duties import SentenceChange, kinship, reworded_duty
from docuclear.analysis.changes.passages import ComparedPassage
from docuclear.analysis.changes.words import content_words

_ALIKE, _MIN_WORDS, _MAX_COMPARED = 0.62, 12, 2500

_Place = tuple[ComparedPassage, int]


def follow_sentences(
    changes: Mapping[ComparedPassage, list[SentenceChange]], units_reached: Mapping[str | None, Counter[str]]
) -> None:
    """Rewrites each pair of a dropped and an added sentence that are one and the same."""
    dropped, added = (defaultdict[str | None, list[_Place]](list) for _ in range(2))
    for passage, sentences in changes.items():
        for index, each in enumerate(sentences):
            provision = passage.is_in if each.after else passage.was_in
            if provision and not (each.before and each.after) and content_words(each.before + each.after)[_MIN_WORDS:]:
                (added if each.after else dropped)[provision.unit].append((passage, index))
    taken: set[_Place] = set()
    for unit, gone in dropped.items():
        successors = [name for name, _ in units_reached.get(unit, Counter()).most_common(1)]
        came = [place for name in (unit, *successors) for place in added[name] if place not in taken]
        if unit and len(gone) * len(came) <= _MAX_COMPARED:
            scored = [
                (kinship(changes[was][i].before, changes[now][j].after), (was, i), (now, j))
                for was, i in gone
                for now, j in came
                if was.was_in and now.is_in and was.was_in.key != now.is_in.key
            ]
            for score, (was, i), (now, j) in sorted(scored, key=lambda each: -each[0]):
                if score >= _ALIKE and taken.isdisjoint({(was, i), (now, j)}):
                    taken |= {(was, i), (now, j)}
                    left, arrived = changes[was][i], changes[now][j]
                    duty = reworded_duty(left.before, arrived.after) if left.duty or arrived.duty else None
                    changes[now][j] = SentenceChange(left.before, arrived.after, duty, other_place=was.was_in)
                    changes[was][i] = SentenceChange(left.before, "", None, other_place=now.is_in)
