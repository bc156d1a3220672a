"""Promotion: sealing the draft as the next version and making it current."""

import shutil
from pathlib import Path

from docuclear.clock import now
from docuclear.decisions import log_decision
from docuclear.extraction.linking import Link
from docuclear.graph.draft import Draft
from docuclear.graph.links import link_members
from docuclear.graph.rules import archive_rules, bound_rules
from docuclear.graph.shape import frame_records, rule_records
from docuclear.graph.versions import GraphVersion, GraphVersions, is_outdated, wanted_members
from docuclear.home import Home


def draft_of(home: Home) -> Draft:
    return Draft(home.graph_folder / "draft", home.archive)


def promote(home: Home) -> GraphVersion | None:
    """Makes current a graph of each source's newest loaded version, and the rules. Equal input makes no new version."""
    versions = GraphVersions(home.graph_folder)
    with home.lock("graph"):
        while versions.is_recorded(versions.current_id + 1):  # sealed by a process that then died
            _publish(home, versions, versions.get(versions.current_id + 1))
        current = versions.current()
        members = wanted_members(home.ledger.read(), current)
        if is_outdated(home, current, members):
            version_id = versions.draft_id
            links, references = link_members(home.archive, members)
            rules = archive_rules(home, members, links, current)
            frame = frame_records(version_id, members, links) | rule_records(bound_rules(home, rules))
            counts = draft_of(home).seal(members, frame, versions.store_path(version_id))
            links_ref = home.archive.put_record(links)
            version = GraphVersion(version_id, now(), members, counts, links_ref, references, rules)
            versions.record(version)
            _publish(home, versions, version)
        return versions.current()


def sealed_store(home: Home, version: GraphVersion) -> Path:
    """The version's store. One that was pruned is built again from the archive."""
    path = GraphVersions(home.graph_folder).store_path(version.id)
    if not path.exists():
        with home.lock("graph"):
            if not path.exists():
                links = home.archive.get_record(version.links, list[Link])
                rules = bound_rules(home, version.rules)
                frame = frame_records(version.id, version.members, links) | rule_records(rules)
                Draft(home.graph_folder / "rebuild", home.archive).seal(version.members, frame, path)
    return path


def _publish(home: Home, versions: GraphVersions, version: GraphVersion) -> None:
    log_decision(home, "promotion", {"graph_version_id": version.id, "sha256": versions.digest(version.id)})
    versions.make_current(version.id)
    stores, pruned = versions.store_path(version.id).parent, home.graph_folder / "pruned"
    for store in sorted(stores.glob("[0-9]*"))[: -home.settings.graph_versions_kept]:
        # Moved first, so that a half-deleted store is never taken for a sealed one.
        shutil.rmtree(pruned, ignore_errors=True)
        shutil.rmtree(store.rename(pruned))
