"""Telling a page that goes back and forth from one that moves on."""

from datetime import timedelta

from docuclear.home.ledger.history import History

_MEMORY = timedelta(days=7)  # wording that comes back after longer than this is news again


def returns_to(history: History, version: int) -> int | None:
    """The recent version whose wording this one brings back."""
    row = history.versions[version]
    for earlier in range(version - 2, 0, -1):
        was, successor = history.versions.get(earlier), history.versions.get(earlier + 1)
        if not (was and successor) or row.raw.withdraws or successor.raw.withdraws:
            break  # a withdrawal is no return, and nothing returns across one
        if row.scraped_at - successor.scraped_at > _MEMORY:
            break
        if was.raw.hash == row.raw.hash:
            return earlier
    return None


def flapping_since(history: History, version: int) -> int | None:
    """The first version of this spell. One return is a retraction, which is news: flapping starts with the second."""
    start = version + 1
    while returns_to(history, start - 1) is not None:
        start -= 1
    return start + 1 if start < version else None
