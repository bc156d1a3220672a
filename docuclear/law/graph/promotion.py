"""Promotion: recording which version of each source the graph holds, with their links and the rules."""

import shutil

from docuclear.base.clock import now
from docuclear.home.decisions import log_decision
from docuclear.home.folder import Home
from docuclear.home.ledger.table import LedgerSnapshot
from docuclear.law.graph.links import link_members
from docuclear.law.graph.rules import archive_rules, bound_rules
from docuclear.law.graph.shape import counts_of, frame_counts, rule_records, store_key
from docuclear.law.graph.stores import Stores, stores_of
from docuclear.law.graph.versions import Counts, GraphVersion, GraphVersions, Member, is_outdated, wanted_members


def promote(home: Home) -> GraphVersion | None:
    """Makes current a graph of each source's newest loaded version, and the rules. Equal input makes no new version."""
    versions = GraphVersions(home.graph_folder)
    with home.lock("graph"):
        while versions.is_recorded(versions.current_id + 1):  # by a process that then died
            _publish(home, versions, versions.current_id + 1)
        snapshot, current = home.ledger.read_settled(), versions.current()
        members = wanted_members(snapshot, current)
        if not is_outdated(home, current, members):
            return current
        stores = stores_of(home)
        link_parts, references = link_members(home.archive, members, current)
        rules = archive_rules(home, members, current)
        counts = sum((_counts(snapshot, stores, member) for member in members), frame_counts(members, references))
        counts += counts_of(rule_records(bound_rules(home, rules)))
        version = GraphVersion(versions.next_id, now(), members, counts, references, rules, link_parts)
        home.mark_format()
        versions.record(version)
        _publish(home, versions, version.id)
        _remove_unused_stores(home, snapshot, stores, version)
        return version


def _counts(snapshot: LedgerSnapshot, stores: Stores, member: Member) -> Counts:
    history = snapshot.sources.get(member.source.id)
    row = history.versions.get(member.version) if history else None
    if row and row.graph and Member.of(row) == member:
        return Counts(row.graph.nodes_created, row.graph.edges_created)
    return stores.seal(member)


def _publish(home: Home, versions: GraphVersions, version_id: int) -> None:
    log_decision(home, "promotion", {"graph_version_id": version_id, "sha256": versions.digest(version_id)})
    versions.make_current(version_id)


def _remove_unused_stores(home: Home, snapshot: LedgerSnapshot, stores: Stores, current: GraphVersion) -> None:
    newest = (history.newest for history in snapshot.sources.values())
    used = {*current.members, *(Member.of(row) for row in newest if row and row.extracted and not row.graph)}
    for version in GraphVersions(home.graph_folder).readable(
        range(current.id - home.settings.graph_versions_kept + 1, current.id)
    ):
        used.update(version.members)
    stores.keep_only(set(map(store_key, used)))
    for name in ("draft", "rebuild", "pruned"):  # format 1's working copies of the whole graph
        shutil.rmtree(home.graph_folder / name, ignore_errors=True)
