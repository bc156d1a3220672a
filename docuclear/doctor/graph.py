"""Graph versions against the decision log and the ledger, and their stores against their records."""

import json
import shutil
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial

from docuclear.decisions import decisions_of
from docuclear.doctor.faults import Fault, set_aside
from docuclear.doctor.ledger import NEWER_LEDGER
from docuclear.errors import DocuClearError, StoreError
from docuclear.graph.engine import PrivateCopy
from docuclear.graph.promotion import open_version
from docuclear.graph.shape import NODES, RELATIONS
from docuclear.graph.versions import Counts, GraphVersion, GraphVersions
from docuclear.home import Home


def readable_versions(home: Home) -> list[GraphVersion]:
    versions, found = GraphVersions(home.graph_folder), []
    for version_id in versions.recorded_ids():
        with suppress(ValueError, DocuClearError):
            found.append(versions.get(version_id))
    return found


def graph_faults(home: Home) -> Iterator[Fault]:
    with home.lock("graph"):
        logged = {e["detail"]["graph_version_id"]: e["detail"]["sha256"] for e in decisions_of(home, "promotion")}
        yield from _record_faults(home, logged)
        yield from _pointer_faults(home, max(logged, default=0))
        try:
            with suppress(FileNotFoundError):
                json.loads((home.graph_folder / "draft" / "contents.json").read_bytes())
        except ValueError:
            yield Fault(home.graph_folder / "draft", "is damaged", "delete it", partial(_drop_draft, home))
        versions = GraphVersions(home.graph_folder)
        sound = [
            version for version in readable_versions(home) if logged.get(version.id) == versions.digest(version.id)
        ]
    yield from _member_faults(home, sound)
    if home.settings.graph_url is None:
        for version in sound:
            yield from _store_faults(home, version, is_current=version.id == max(logged))


def _record_faults(home: Home, logged: dict[int, str]) -> Iterator[Fault]:
    versions = GraphVersions(home.graph_folder)
    for number, digest in logged.items():
        path = versions.record_path(number)
        if not versions.is_recorded(number):
            yield Fault(path, "is missing")
        elif versions.digest(number) != digest:
            yield Fault(path, "differs from what the decision log records")
        else:
            try:
                versions.get(number)
            except StoreError as error:
                yield Fault(path, f"cannot be read: {str(error).rpartition(':')[0]}")
    # The newest may have been sealed by a process that died before it logged it.
    recorded = [version.id for version in readable_versions(home)]
    published = [number for number in recorded if number < recorded[-1] or number == _current(versions)]
    if unlogged := [str(number) for number in published if number not in logged]:
        yield Fault(home.decisions_path, f"lacks the promotion of graph version {', '.join(unlogged)}")


def _pointer_faults(home: Home, promoted: int) -> Iterator[Fault]:
    versions = GraphVersions(home.graph_folder)

    def point() -> str:
        versions.get(promoted)
        versions.make_current(promoted)
        return f"set to {promoted}, the last promotion in the decision log"

    current = _current(versions)
    # Where it is ahead of the log and its version exists, it is the log that lost something.
    if current is None or current < promoted or (current > promoted and not versions.is_recorded(current)):
        yield Fault(home.graph_folder / "CURRENT", "does not name the last version promoted", repair=point)


def _current(versions: GraphVersions) -> int | None:
    try:
        return versions.current_id
    except StoreError:
        return None


def _member_faults(home: Home, versions: list[GraphVersion]) -> Iterator[Fault]:
    book = home.ledger.read_settled()
    held = {(m.source.id, m.version, m.sha256): version.id for version in versions for m in version.members}
    for (source_id, number, digest), version_id in held.items():
        row = book.sources[source_id].versions.get(number) if source_id in book.sources else None
        if source_id not in book.stopped and not (row and row.raw.sha256 == digest):
            problem = f"lacks {source_id}@{number}, which graph version {version_id} holds"
            yield Fault(home.ledger.path, problem, NEWER_LEDGER)


def _store_faults(home: Home, version: GraphVersion, *, is_current: bool) -> Iterator[Fault]:
    """An old version's store may have been pruned, even while it is being read."""
    versions = GraphVersions(home.graph_folder)
    path = versions.store_path(version.id)

    def rebuild() -> str:
        with home.lock("graph"):
            aside = f"; the old one is in {set_aside(home, path)}" if path.exists() else ""
        open_version(home, version)
        return f"rebuilt from the archive{aside}"

    fix = "mend the archive, and run `docuclear doctor` again"
    if not path.exists():
        # A restored home has no stores at all until one is asked for.
        if is_current and _current(versions) == version.id and path.parent.exists():
            yield Fault(path, "is missing", fix, rebuild)
    elif _counted(home, version) != version.counts and path.exists():
        expected = f"{version.counts.nodes} nodes and {version.counts.edges} edges"
        yield Fault(path, f"is damaged: it does not hold the {expected} that were sealed", fix, rebuild)


def _counted(home: Home, version: GraphVersion) -> Counts | None:
    try:
        with closing(PrivateCopy(GraphVersions(home.graph_folder).store_path(version.id))) as store:

            def count(table: str) -> int:
                return int(store.query(f"array::len(SELECT * FROM `{table}`)"))  # reads each record, not just its key

            return Counts(sum(map(count, NODES)), sum(map(count, RELATIONS)))
    except shutil.Error:
        if GraphVersions(home.graph_folder).store_path(version.id).exists():
            raise  # the copy failed, which says nothing of the store
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # the engine's panics are not Exceptions
        pass
    return None


def _drop_draft(home: Home) -> str:
    shutil.rmtree(home.graph_folder / "draft")
    return "deleted; the next promotion loads it again"
