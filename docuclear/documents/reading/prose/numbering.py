"""Tells a document's own paragraph numbers from those of the lists and the law that its paragraphs quote."""

import re
from dataclasses import dataclass

from docuclear.documents.reading.prose.passages import INDENT, Passage

_NUMBER = r"(?P<number>\d{1,3}[A-Za-z]?)"
_STYLES = [
    re.compile(rf"{style}(?:\s+|$)")
    for style in (
        r"(?P<number>\d{1,3}(?:\.\d{1,3})+[A-Za-z]?|\d{1,3}[A-Za-z]?(?=\.))\.?",
        rf"\[{_NUMBER}\]",
        rf"\({_NUMBER}\)",
        rf"{_NUMBER}\)",
        rf"{_NUMBER}(?= [A-Z“‘])",
    )
]
_LOOK_AHEAD = 40  # numbers
_MAX_SKIPPED_NUMBERS = 3  # paragraphs are deleted and redacted, and a scan loses numbers


@dataclass(frozen=True, slots=True)
class NumberedParagraph:
    index: int  # of its passage
    label: str
    text: str
    left: float
    path: tuple[int, ...]
    insertion: str  # the "A" of "12A"

    def skipped_since(self, earlier: "NumberedParagraph") -> int | None:
        """How many numbers are missing between the two. None where this one cannot come after the other."""
        if (self.path, self.insertion) <= (earlier.path, earlier.insertion):
            return None
        before = [*earlier.path, *[0] * len(self.path)]
        for depth, number in enumerate(self.path):
            if number != before[depth]:
                return number - before[depth] - 1 + sum(max(part - 1, 0) for part in self.path[depth + 1 :])
        return 0


def numbered_paragraphs(passages: list[Passage], headings: set[int]) -> dict[int, NumberedParagraph]:
    """By the index of their passages. Lists that start again under each heading number no paragraphs."""
    best: list[NumberedParagraph] = []
    for style in _STYLES:
        runs = _runs(_candidates(passages, headings, style), headings)
        longest = max(runs, key=len, default=[])
        is_dominant = 2 * len(longest) > sum(map(len, runs))
        # The rarer styles also number quoted subsections, and open addresses.
        is_credible = style is _STYLES[0] or (len(longest) > max(2, 3 * len(best)) and longest[0].path == (1,))
        if is_dominant and is_credible:
            best = longest
    return {paragraph.index: paragraph for paragraph in best}


def _candidates(passages: list[Passage], headings: set[int], style: re.Pattern[str]) -> list[NumberedParagraph]:
    found = []
    for index, passage in enumerate(passages):
        if index not in headings and not passage.is_literal and (match := style.match(passage.text)):
            label = match["number"]
            path = tuple(map(int, re.findall(r"\d+", label)))
            insertion = label.lstrip("0123456789.")
            found.append(NumberedParagraph(index, label, passage.text[match.end() :], passage.left, path, insertion))
    return found


def _runs(candidates: list[NumberedParagraph], headings: set[int]) -> list[list[NumberedParagraph]]:
    runs: list[list[NumberedParagraph]] = []
    inner: NumberedParagraph | None = None  # the latest item of a list within the current paragraph
    for position, candidate in enumerate(candidates):
        ahead = candidates[position + 1 : position + _LOOK_AHEAD]
        last = runs[-1][-1] if runs else None
        if last and candidate.label.startswith(f"{last.label}."):
            continue  # a subparagraph
        if last and _continues(candidate, last, inner, ahead):
            runs[-1].append(candidate)
        elif last is None or _starts_again(candidate, last, ahead, headings):
            runs.append([candidate])
        else:
            inner = candidate
            continue
        inner = None
    return runs


def _continues(
    candidate: NumberedParagraph,
    last: NumberedParagraph,
    inner: NumberedParagraph | None,
    ahead: list[NumberedParagraph],
) -> bool:
    skipped = candidate.skipped_since(last)
    if skipped is None:
        return False
    if inner and candidate.skipped_since(inner) == 0:
        to_inner, to_last = abs(candidate.left - inner.left), abs(candidate.left - last.left)
        if abs(to_inner - to_last) > INDENT:
            return to_last < to_inner
        return skipped == 0 and not _resumes(last, ahead, candidate)
    if skipped == 0:
        is_indented = candidate.left > last.left + INDENT and len(candidate.path) <= len(last.path)
        return not (is_indented and _resumes(last, ahead, candidate))
    is_confirmed = skipped <= _MAX_SKIPPED_NUMBERS or any(later.skipped_since(candidate) == 0 for later in ahead[:1])
    return is_confirmed and not _resumes(last, ahead, candidate)


def _resumes(last: NumberedParagraph, ahead: list[NumberedParagraph], candidate: NumberedParagraph) -> bool:
    """Whether the number after `last` is still to come, and not merely as an item of another list."""
    previous, started_again = candidate, False
    for later in ahead:
        follows_previous = later.skipped_since(previous) == 0
        is_outdented = later.left < previous.left - INDENT
        if later.skipped_since(last) == 0 and (is_outdented or not (follows_previous or started_again)):
            return True
        started_again = started_again or later.path == (1,)
        previous = later
    return False


def _starts_again(
    candidate: NumberedParagraph, last: NumberedParagraph, ahead: list[NumberedParagraph], headings: set[int]
) -> bool:
    if candidate.left < last.left - 2 * INDENT and not _resumes(last, ahead, candidate):
        return True
    is_in_new_section = not headings.isdisjoint(range(last.index, candidate.index))
    return is_in_new_section and not _resumes(last, ahead, candidate)
