"""What one edit makes of a profile."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from docuclear.base.errors import InputError
from docuclear.base.names import did_you_mean
from docuclear.customers.records import ProfileSnapshot
from docuclear.customers.systems import MOST_SYSTEMS, SystemMap, fact_key
from docuclear.law.rules.facts import Fact, Value
from docuclear.law.rules.records import Rule
from docuclear.law.rules.scopes import is_organisation_wide

Facts = Mapping[str, Value | None]  # None forgets a fact


class SystemEdits(NamedTuple):
    facts: Mapping[str, Facts] = {}  # by system id. One that the profile lacks is added
    cleared: Sequence[str] = ()  # these first forget all their facts
    removed: Sequence[str] = ()
    is_whole_list: bool = False  # any system that `facts` lacks is removed
    moves_to: str | None = None  # the system that takes over the facts that were given outside any
    rules: Sequence[Rule] = ()  # which say what there is to move


def with_facts(
    snapshot: ProfileSnapshot, facts: Facts, declared: Mapping[str, Fact] | None, system: str | None = None
) -> ProfileSnapshot:
    earlier = snapshot.facts if system is None else snapshot.systems.get(system, {})
    known = {name: value for name, value in {**earlier, **facts}.items() if value is not None}
    offered = {fact_key(system, name): declared[name].options for name in facts if declared and name in declared}
    if system is None:
        snapshot = replace(snapshot, facts=known)
    else:
        snapshot = replace(snapshot, systems={**snapshot.systems, system: known})
    return _with_offered(snapshot, snapshot.offered | offered)


def with_systems(snapshot: ProfileSnapshot, edits: SystemEdits, declared: Mapping[str, Fact] | None) -> ProfileSnapshot:
    for system in edits.removed:
        check_system(snapshot, system)
    kept = {
        id_: {} if id_ in edits.cleared else facts
        for id_, facts in snapshot.systems.items()
        if id_ not in edits.removed and (id_ in edits.facts or not edits.is_whole_list)
    }
    if (count := len({*kept, *edits.facts})) > MOST_SYSTEMS:
        raise InputError(
            f"That would make {count:,} systems, and a customer can have {MOST_SYSTEMS}."
            " Describe systems that have the same answers as one, or make each business unit a customer."
        )
    snapshot = replace(snapshot, systems=kept)
    if edits.moves_to:
        snapshot = _moved(snapshot, edits.moves_to, edits.facts[edits.moves_to], edits.rules)
    for system, facts in edits.facts.items():
        snapshot = with_facts(snapshot, facts, declared, system)
    return _with_offered(snapshot, snapshot.offered)


def check_system(snapshot: ProfileSnapshot, system: str) -> None:
    if system not in snapshot.systems:
        hint = did_you_mean(system, snapshot.systems) or " Run `docuclear customer systems ORG` to see its systems."
        raise InputError(f"The customer has no system '{system}'.{hint}")


def _moved(snapshot: ProfileSnapshot, system: str, given: Facts, rules: Sequence[Rule]) -> ProfileSnapshot:
    """The facts of the system's regimes, or of all if it has none yet. The evidence for their rules goes with them."""
    rules = [rule for rule in rules if snapshot.follows(rule.regime)]
    systems = SystemMap(with_facts(snapshot, given, None, system), rules)
    names = {name for regime in systems.regimes_of(system) for name in systems.pooled_facts(regime)}
    if not names:
        raise InputError(f"There is no fact to move to {system}. Leave out --move-facts.")
    own = snapshot.systems.get(system, {})
    moved = {name: value for name, value in snapshot.facts.items() if name in names}
    if differing := [name for name in moved if name not in given and own.get(name, moved[name]) != moved[name]]:
        raise InputError(f"{system} has another answer for {differing[0]}. Give the right one, as FACT=VALUE.")
    offered = {fact_key(system, name): snapshot.offered[name] for name in moved if name in snapshot.offered}
    left = {name: value for name, value in snapshot.facts.items() if name not in names}
    after = replace(snapshot, facts=left, systems={**snapshot.systems, system: moved | own})
    met_here = {rule.id for rule in rules if not names.isdisjoint(rule.facts) and not is_organisation_wide(rule)}
    evidence = (replace(e, system=system) if not e.system and e.rule_id in met_here else e for e in snapshot.evidence)
    return replace(after, evidence=tuple(evidence), offered=offered | snapshot.offered)


def _with_offered(snapshot: ProfileSnapshot, offered: Mapping[str, tuple[str, ...]]) -> ProfileSnapshot:
    return replace(snapshot, offered={key: offered[key] for key in facts_by_key(snapshot) if offered.get(key)})


def facts_by_key(snapshot: ProfileSnapshot) -> dict[str, Value]:
    own = {fact_key(id_, name): value for id_, facts in snapshot.systems.items() for name, value in facts.items()}
    return snapshot.facts | own
