"""Whether a readable page is believable as the next version of a source. A bad fetch must never read as a repeal."""

import re
from itertools import pairwise

from docuclear.document import Document, is_recital

_LEAST_SHARE_KEPT = 0.5
_LEAST_SHARE_IN_COMMON = 0.25
_FEWEST_ROWS_TO_DOUBT = 10
_LONGEST_NOTICE = 1200  # characters; a longer page that uses these words is about them
_NOTICE = re.compile(
    r"\b(?:page (?:was |is )?not found|404 not found|error [45]\d\d|access (?:is )?denied|too many requests"
    r"|(?:page|site|service) (?:is )?(?:temporarily )?unavailable"
    r"|(?:cannot|can.t|could not|couldn.t) (?:be found|find (?:the|that|this) page)"
    r"|just a moment|checking your browser|verify(?:ing)? (?:that )?you(?: are|.re) (?:a )?(?:human|not a robot)"
    r"|enable (?:javascript|cookies)|accept (?:all |our )?cookies to|(?:down|closed) for maintenance)\b",
    re.IGNORECASE,
)


def doubt_about(previous: Document | None, candidate: Document) -> str | None:
    """Why the candidate should wait for a person, or None where it can be recorded."""
    if candidate.reading:  # a page on which every selector matches is the right page
        rows_before = len(previous.reading.records) if previous and previous.reading else 0
        lost = rows_before - len((candidate.reading.before_edit or candidate.reading).records)
        is_doubtful = rows_before >= _FEWEST_ROWS_TO_DOUBT and lost > rows_before * _LEAST_SHARE_KEPT
        return f"the page has lost {lost} of its {rows_before} rows" if is_doubtful else None
    if (notice := _notice(candidate)) and not (previous and _notice(previous) == notice):
        return f"it looks like an error or challenge page, as it says {notice!r}"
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
    if len(after) < len(before) * _LEAST_SHARE_KEPT:
        return f"the page has lost {1 - len(after) / len(before):.0%} of its text"
    if previous.title != candidate.title and _share_in_common(before, after) < _LEAST_SHARE_IN_COMMON:
        return f"the address now gives another page, {candidate.title!r}"
    return None


def _notice(document: Document) -> str | None:
    text = _text(document)
    if document.is_structured_law or len(text) > _LONGEST_NOTICE:
        return None
    found = _NOTICE.search("\n".join([document.title, *(p.heading or "" for p in document.provisions), text]))
    return found[0] if found else None


def _text(document: Document) -> str:
    return "\n".join(provision.text for provision in document.in_force if not is_recital(provision.key))


def _share_in_common(before: str, after: str) -> float:
    """Of the pairs of neighbouring words, since any two English pages share most single words."""
    pairs = set(pairwise(before.split()))
    return len(pairs & set(pairwise(after.split()))) / len(pairs) if pairs else 1
