"""Promotion: sealing the draft as the next version and making it current."""

from contextlib import suppress

from docuclear.clock import now
from docuclear.decisions import log_decision
from docuclear.errors import StoreError
from docuclear.extraction.linking import Link
from docuclear.graph.draft import Draft
from docuclear.graph.engine import Engine
from docuclear.graph.holding import held_draft, stores_of
from docuclear.graph.links import link_members
from docuclear.graph.rules import archive_rules, bound_rules
from docuclear.graph.shape import frame_records, rule_records
from docuclear.graph.stores import Folders
from docuclear.graph.versions import GraphVersion, GraphVersions, fingerprint_of, is_outdated, wanted_members
from docuclear.home import Home


def promote(home: Home) -> GraphVersion | None:
    """Makes current a graph of each source's newest loaded version, and the rules. Equal input makes no new version."""
    versions = GraphVersions(home.graph_folder)
    with held_draft(home) as draft:
        while versions.is_recorded(versions.current_id + 1):  # sealed by a process that then died
            _publish(home, versions, versions.get(versions.current_id + 1))
        current = versions.current()
        members = wanted_members(home.ledger.read(), current)
        if is_outdated(home, current, members):
            version_id = draft.version_id
            links, references = link_members(home.archive, members)
            rules = archive_rules(home, members, links, current)
            frame = frame_records(version_id, members, links) | rule_records(bound_rules(home, rules))
            links_ref = home.archive.put_record(links)
            # Left by a promotion that died before it was recorded, perhaps before `graph_url` was set.
            Folders(home.graph_folder).remove(versions.store_path(version_id))
            counts = draft.seal(members, frame, fingerprint_of(members, links_ref, rules))
            version = GraphVersion(version_id, now(), members, counts, links_ref, references, rules)
            versions.record(version)
            _publish(home, versions, version)
        return versions.current()


def open_version(home: Home, version: GraphVersion) -> Engine:
    """The version's database. One that was pruned, or was made somewhere else, is built again from the archive."""
    stores = stores_of(home)
    with suppress(OSError):  # it was pruned while it was being copied
        if engine := stores.find(version):
            return engine
    with home.lock("graph"):
        if engine := stores.find(version):
            return engine
        links = home.archive.get_record(version.links, list[Link])
        frame = frame_records(version.id, version.members, links) | rule_records(bound_rules(home, version.rules))
        draft = Draft(home.graph_folder / "rebuild", home.archive, stores, version.id)
        draft.seal(version.members, frame, version.fingerprint)
        if engine := stores.find(version):
            return engine
    raise StoreError(f"graph version {version.id} was removed as it was built: give each copy of a home its own server")


def _publish(home: Home, versions: GraphVersions, version: GraphVersion) -> None:
    log_decision(home, "promotion", {"graph_version_id": version.id, "sha256": versions.digest(version.id)})
    versions.make_current(version.id)
    stores_of(home).prune(version.id, home.settings.graph_versions_kept)
