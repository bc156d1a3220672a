"""A customer's AI systems and processing activities. `customers.change_profile` adds and changes them."""

from collections.abc import Sequence

from msgspec import Struct

from docuclear.api.customers import ProfileUpdate
from docuclear.base.errors import InputError
from docuclear.customers import profiles
from docuclear.customers.findings import findings_of, latest_assessment
from docuclear.customers.profile_edits import SystemEdits
from docuclear.customers.store import read_folder
from docuclear.customers.system_summary import SystemSummary, summarise_systems
from docuclear.home.folder import Home
from docuclear.law.graph.rule_binding import rulebook_of

__all__ = ["SystemList", "SystemSummary", "list_systems", "remove_systems"]


class SystemList(Struct, frozen=True):
    systems: list[SystemSummary]
    warnings: list[str]


def list_systems(home: Home, org_id: str) -> SystemList:
    """Those of the latest profile, with the outcomes of the latest run. Empty for a profile that names none."""
    folder, rulebook = read_folder(home, org_id), rulebook_of(home)
    snapshot, last = profiles.latest_snapshot(folder), latest_assessment(folder)
    rules = [rule for rule in rulebook.rules if snapshot.follows(rule.regime)]
    warnings = list(rulebook.problems)
    if snapshot.systems and (last is None or last.snapshot != snapshot.number):
        warnings.append(f"This profile has not been assessed. Run `docuclear customer assess {org_id}`.")
    return SystemList(summarise_systems(snapshot, rules, findings_of(folder, last)), warnings)


def remove_systems(home: Home, org_id: str, systems: Sequence[str], *, actor: str) -> ProfileUpdate:
    """The next run records their findings as withdrawn. Earlier runs, snapshots and evidence stay."""
    if not systems:
        raise InputError("There is nothing to remove. Give a system's id.")
    saved = profiles.change_profile(home.acting_as(actor), org_id, {}, systems=SystemEdits(removed=systems))
    return ProfileUpdate(org_id, saved.number if saved else None, [], removed_systems=tuple(dict.fromkeys(systems)))
