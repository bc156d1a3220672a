"""Whether a readable page is believable as the next version of a source. A bad fetch must never read as a repeal."""

from docuclear.document import Document, is_recital

_LEAST_SHARE_KEPT = 0.5


def doubt_about(previous: Document, candidate: Document) -> str | None:
    """Why the candidate should wait for a person, or None where it can be recorded."""
    if previous.is_structured_law and not candidate.is_structured_law:
        return f"the address now gives a page with no articles or sections ({candidate.title!r})"
    if previous.language and candidate.language and previous.language != candidate.language:
        return f"the language has changed from {previous.language} to {candidate.language}"
    before, after = _length(previous), _length(candidate)
    if after < before * _LEAST_SHARE_KEPT:
        return f"the page has lost {1 - after / before:.0%} of its text"
    return None


def _length(document: Document) -> int:
    return sum(len(provision.text) for provision in document.in_force if not is_recital(provision.key))
