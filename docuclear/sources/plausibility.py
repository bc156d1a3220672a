"""Whether a readable page is believable as the next version of a source. A bad fetch must never read as a repeal."""

from itertools import pairwise

from docuclear.document import Document, is_recital
from docuclear.extraction.language import is_foreign
from docuclear.sources.notices import notice_in

_LEAST_SHARE_KEPT = 0.5
_LEAST_SHARE_IN_COMMON = 0.25
_FEWEST_ROWS_TO_DOUBT = 10
_LANGUAGE_SAMPLE = 20_000  # characters


def doubt_about(previous: Document | None, candidate: Document) -> str | None:
    """Why the candidate should wait for a person, or None where it can be recorded."""
    if candidate.reading:  # a page on which every selector matches is the right page
        rows_before = len(previous.reading.records) if previous and previous.reading else 0
        lost = rows_before - len((candidate.reading.before_edit or candidate.reading).records)
        is_doubtful = rows_before >= _FEWEST_ROWS_TO_DOUBT and lost > rows_before * _LEAST_SHARE_KEPT
        return f"the page has lost {lost} of its {rows_before} rows" if is_doubtful else None
    if (notice := notice_in(candidate)) and not (previous and notice_in(previous) == notice):
        return f"it looks like an error, cookie or challenge page, as it says {notice!r}"
    if previous is None:
        return None
    if previous.is_structured_law != candidate.is_structured_law:
        has, had = ("has", "had none") if candidate.is_structured_law else ("has no", "had them")
        return f"the page {has} articles or sections, and the last version {had}"
    if previous.identifier and candidate.identifier and previous.identifier != candidate.identifier:
        return f"the address now gives another act, {candidate.identifier}, in place of {previous.identifier}"
    if previous.language and candidate.language and previous.language != candidate.language:
        return f"the language has changed from {previous.language} to {candidate.language}"
    before, after = _text(previous), _text(candidate)
    # A site's frame often declares one language whatever the text within it.
    if is_foreign(before[:_LANGUAGE_SAMPLE]) != is_foreign(after[:_LANGUAGE_SAMPLE]) and _is_rewritten(before, after):
        return "the language of its text has changed"
    if len(after) < len(before) * _LEAST_SHARE_KEPT:
        return f"the page has lost {1 - len(after) / len(before):.0%} of its text"
    if previous.title != candidate.title and _is_rewritten(before, after):
        return f"the address now gives another page, {candidate.title!r}"
    return None


def _text(document: Document) -> str:
    return "\n".join(provision.text for provision in document.in_force if not is_recital(provision.key))


def _is_rewritten(before: str, after: str) -> bool:
    """By the pairs of neighbouring words, since any two English pages share most single words."""
    pairs = set(pairwise(before.split()))
    return len(pairs & set(pairwise(after.split()))) < len(pairs) * _LEAST_SHARE_IN_COMMON
