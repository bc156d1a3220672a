"""A page that a check held back as doubtful: looking at it, accepting it, and reversing a wrong accept."""

from collections import Counter

import msgspec
from msgspec import Struct, field

from docuclear.base.errors import InputError
from docuclear.base.hashing import sha256
from docuclear.documents.document import Document
from docuclear.documents.fields import as_text
from docuclear.home.folder import Home
from docuclear.sources.management.holds import Hold, accept_held, required_hold
from docuclear.sources.management.withdrawal import withdraw_accepted


class HeldPage(Struct, frozen=True):
    source_id: str = field(name="sourceId")
    sha256: str
    title: str
    passages: list[str]
    removed: list[str]  # the units that accepting it would record as removed
    notice: str | None  # the words that make it look like a sign-in, challenge or error page
    change_counts: dict[str, int] | None  # "added", "changed" and "removed"; None if it would be the first version
    fingerprint: str  # for `accept_held_page`


class AcceptedVersion(Struct, frozen=True):
    source_id: str = field(name="sourceId")
    version: int
    sha256: str


class RestoredVersion(AcceptedVersion, frozen=True):
    """The new version that brings back the last good text."""

    withdrawn: list[int]
    title: str


def preview_held_page(home: Home, source_id: str) -> HeldPage:
    """The held page, and what accepting it would record."""
    hold = required_hold(home, source_id)
    found = Counter(change.change for change in hold.changes)
    counts: dict[str, int] = {kind: found[kind] for kind in ("added", "changed", "removed")}
    return HeldPage(
        source_id=source_id,
        sha256=hold.sha256,
        title=hold.document.title,
        passages=_passages(hold.document),
        removed=hold.removed,
        notice=hold.error_page_words,
        change_counts=counts if hold.previous else None,
        fingerprint=_fingerprint(hold),
    )


def accept_held_page(
    home: Home, source_id: str, *, fingerprint: str | None = None, force: bool = False, actor: str
) -> AcceptedVersion:
    """Takes the held page as the next version. With a preview's `fingerprint`, it takes no other text than that.

    `force` takes even what looks like a sign-in, challenge or error page.
    """
    home = home.acting_as(actor)
    hold = required_hold(home, source_id)
    if fingerprint not in (None, _fingerprint(hold)):
        raise InputError(f"The page on hold for {source_id} has just changed. Look at it again before you accept it.")
    row = accept_held(home, source_id, shown=hold, force=force)
    home.staged_versions.move_to_ledger(home.ledger)
    return AcceptedVersion(source_id, row.raw.version, row.raw.sha256)


def undo_accept(
    home: Home, source_id: str, *, version: int | None = None, dry_run: bool = False, actor: str
) -> RestoredVersion:
    """Withdraws that accepted version, or the latest, and the versions after it."""
    withdrawn, rows = withdraw_accepted(home.acting_as(actor), source_id, version, dry_run=dry_run)
    raw = rows[-1].raw
    return RestoredVersion(source_id, raw.version, raw.sha256, withdrawn, raw.title)


def _fingerprint(hold: Hold) -> str:
    """Of the texts, not the bytes: a page that is fetched again often differs only in a token."""
    return sha256(msgspec.json.encode([hold.previous, hold.document], order="sorted"))


def _passages(document: Document) -> list[str]:
    records = document.reading.records if document.reading else {}
    values = ([f"{name}: {as_text(value)}" for name, value in fields.items()] for fields in records.values())
    provisions = (filter(None, (each.label, each.heading, each.text)) for each in document.in_force)
    return [passage for passage in (*map(" ".join, provisions), *map("; ".join, values)) if passage]
