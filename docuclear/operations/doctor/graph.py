"""Graph versions against the decision log and the ledger, and the stores against their checksums."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import msgspec

from docuclear.base.errors import StoreError
from docuclear.base.hashing import sha256
from docuclear.home.decisions import decisions_of
from docuclear.home.folder import Home
from docuclear.law.graph.links import link_part, linker_of
from docuclear.law.graph.versions import GraphVersion, GraphVersions, in_lists
from docuclear.operations.doctor.faults import REBUILT_EXACTLY, Fault
from docuclear.operations.doctor.ledger import NEWER_LEDGER


def readable_versions(home: Home) -> list[GraphVersion]:
    versions = GraphVersions(home.graph_folder)
    return list(versions.readable(versions.recorded_ids()))


def graph_faults(home: Home) -> Iterator[Fault]:
    with home.lock("graph"):
        logged = {e["detail"]["graph_version_id"]: e["detail"]["sha256"] for e in decisions_of(home, "promotion")}
        yield from _record_faults(home, logged)
        yield from _pointer_faults(home, max(logged, default=0))
        versions = GraphVersions(home.graph_folder)
        intact = [
            version for version in readable_versions(home) if logged.get(version.id) == versions.digest(version.id)
        ]
    yield from _member_faults(home, intact)
    yield from _link_faults(home, intact)
    yield from _store_faults(home)


def _record_faults(home: Home, logged: dict[int, str]) -> Iterator[Fault]:
    versions = GraphVersions(home.graph_folder)
    for number, digest in logged.items():
        path = versions.record_path(number)
        if not versions.is_recorded(number):
            yield Fault(path, "is missing.")
        elif versions.digest(number) != digest:
            yield Fault(path, "differs from what the decision log records.")
        else:
            try:
                versions.get(number)
            except StoreError as error:
                yield Fault(path, f"cannot be read. {error}")
    # The newest may have been sealed by a process that died before it logged it.
    recorded = [version.id for version in readable_versions(home)]
    published = [number for number in recorded if number < recorded[-1] or number == _current(versions)]
    if unlogged := [str(number) for number in published if number not in logged]:
        yield Fault(home.decisions_path, f"lacks the promotion of graph version {', '.join(unlogged)}.")


def _pointer_faults(home: Home, promoted: int) -> Iterator[Fault]:
    versions = GraphVersions(home.graph_folder)

    def point() -> str:
        versions.get(promoted)
        versions.make_current(promoted)
        return f"It was set to {promoted}, the last promotion in the decision log."

    current = _current(versions)
    # Where it is ahead of the log and its version exists, it is the log that lost something.
    if current is None or current < promoted or (current > promoted and not versions.is_recorded(current)):
        yield Fault(home.graph_folder / "CURRENT", "does not name the last version promoted.", repair=point)


def _current(versions: GraphVersions) -> int | None:
    try:
        return versions.current_id
    except StoreError:
        return None


def _member_faults(home: Home, versions: list[GraphVersion]) -> Iterator[Fault]:
    snapshot = home.ledger.read_settled()
    held = {(m.source.id, m.version, m.sha256): version.id for version in versions for m in version.members}
    for (source_id, number, digest), version_id in held.items():
        row = snapshot.sources[source_id].versions.get(number) if source_id in snapshot.sources else None
        if source_id not in snapshot.stopped and not (row and row.raw.sha256 == digest):
            problem = f"lacks {source_id}@{number}, which graph version {version_id} holds."
            yield Fault(home.ledger.path, problem, NEWER_LEDGER)


def _link_faults(home: Home, versions: list[GraphVersion]) -> Iterator[Fault]:
    for ref, version in {ref: v for v in versions for ref in (v.links, *v.link_parts) if ref}.items():
        try:
            home.archive.get(ref)
        except StoreError:
            path = home.archive.path(ref)
            problem = (
                f"{'is damaged' if path.exists() else 'is missing'}. It held the links of graph version {version.id}."
            )
            yield Fault(path, problem, repair=partial(_link_again, home, version, ref))


def _link_again(home: Home, version: GraphVersion, ref: str) -> str:
    listed = version.members if version.links else in_lists(version.members)[version.link_parts.index(ref)]
    part = link_part(home.archive, linker_of(home.archive, version.members), listed)
    if sha256(data := msgspec.json.encode(part.links if version.links else part)) != ref:
        raise StoreError("The present extractor links the sources differently.")
    home.archive.put(data)
    return REBUILT_EXACTLY


def _store_faults(home: Home) -> Iterator[Fault]:
    """A missing store is no fault: it is built when it is first read."""
    if (home.graph_folder / "stores").exists():
        from docuclear.law.graph.store_files import StoreFiles  # which imports the SDK

        for path in StoreFiles(home).damaged():
            yield Fault(path, "is damaged.", "Delete it.", partial(_remove_store, path))


def _remove_store(path: Path) -> str:
    path.unlink(missing_ok=True)
    return "It was deleted, and will be built again from the archive when it is next read."
