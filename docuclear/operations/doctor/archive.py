"""Every archive file that a ledger row or a graph version names."""

from collections.abc import Callable, Iterator, Set
from functools import partial
from typing import NamedTuple

import msgspec

from docuclear.base.errors import StoreError
from docuclear.base.hashing import sha256
from docuclear.home.folder import Home
from docuclear.home.ledger.history import History
from docuclear.home.ledger.rows import VersionRow
from docuclear.operations.doctor import derivation
from docuclear.operations.doctor.faults import Fault
from docuclear.operations.doctor.graph import readable_versions


class _Need(NamedTuple):
    digest: str
    what: str
    derive: Callable[[], Iterator[object]] | None = None  # gives what it may have been


def archive_faults(home: Home, sound: Set[str] = frozenset()) -> Iterator[Fault]:
    """The `sound` files are known to be intact, and are not read."""
    seen = set(sound)
    for need in _needs(home):
        if need.digest not in seen:
            seen.add(need.digest)
            try:
                home.archive.get(need.digest)
            except StoreError:
                path = home.archive.path(need.digest)
                problem = f"{'is damaged' if path.exists() else 'is missing'} ({need.what})"
                yield Fault(path, problem, repair=partial(_rebuild, home, need) if need.derive else None)


def _rebuild(home: Home, need: _Need) -> str:
    """The file's name is its hash, so a repair is exact or is not made."""
    for candidate in need.derive() if need.derive else ():
        data = candidate if isinstance(candidate, bytes) else msgspec.json.encode(candidate)
        if sha256(data) == need.digest:
            home.archive.put(data)
            return "rebuilt from the archive, with the same hash"
    raise StoreError("today's readers, settings and rules give something else")


def _needs(home: Home) -> Iterator[_Need]:
    """Each comes after all that it is derived from."""
    versions, waiting = readable_versions(home), home.sightings.waiting()
    histories = home.ledger.read_settled().sources
    for source_id, recorded in histories.items():
        sighted = {row.raw.version: row for row in waiting if row.source.id == source_id}
        history = History(recorded.source, sighted | recorded.versions)
        for row in history.in_order:
            yield from _of_row(home, history, row)
        for failed in recorded.failures.values():
            if failed.failure.held:
                yield _Need(failed.failure.held, f"the page of {source_id} that is on hold")
    before: set[int] = set()
    for version in versions:
        # Versions share most of their members, as the very same objects.
        new, before = [m for m in version.members if id(m) not in before], set(map(id, version.members))
        for member in new:
            of = f"{member.source.id}@{member.version} in graph version {version.id}"
            yield _Need(member.document, f"the provisions of {of}")
            yield _Need(
                member.extraction, f"the extraction of {of}", partial(derivation.extraction, home, member.document)
            )
        of = f"graph version {version.id}"
        yield _Need(version.rules.ref, f"the rules of {of}", partial(derivation.rules, home, version))


def _of_row(home: Home, history: History, row: VersionRow) -> Iterator[_Need]:
    of = f"{row.source.id}@{row.raw.version}"
    yield _Need(row.raw.sha256, f"the fetched bytes of {of}")
    yield _Need(row.raw.document.ref, f"the document of {of}", partial(derivation.document, home, history, row))
    if row.raw.markdown:
        yield _Need(row.raw.markdown.ref, f"the Markdown of {of}", partial(derivation.markdown, home, row))
    if row.extracted:
        provisions = row.extracted.provisions.ref
        yield _Need(provisions, f"the provisions of {of}", partial(derivation.provisions, home, history, row))
        yield _Need(row.extracted.ref, f"the extraction of {of}", partial(derivation.extraction, home, provisions))
