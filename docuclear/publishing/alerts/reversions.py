"""Detects a page that keeps changing back and forth, so that its alerts can be grouped."""

from datetime import timedelta

from docuclear.home.ledger.history import History

_WINDOW = timedelta(days=7)  # wording that comes back after longer than this is news again


def reverted_to(history: History, version: int) -> int | None:
    """The recent version whose wording this one brings back."""
    row = history.versions[version]
    for earlier in range(version - 2, 0, -1):
        was, successor = history.versions.get(earlier), history.versions.get(earlier + 1)
        if not (was and successor) or row.raw.withdraws or successor.raw.withdraws:
            break  # a withdrawal is not a reversion, and versions before one do not count
        if row.scraped_at - successor.scraped_at > _WINDOW:
            break
        if was.raw.hash == row.raw.hash:
            return earlier
    return None


def repeated_reversions_since(history: History, version: int) -> int | None:
    """The second version in this unbroken series of reversions, if any. The first is a retraction, which is news."""
    start = version + 1
    while reverted_to(history, start - 1) is not None:
        start -= 1
    return start + 1 if start < version else None
