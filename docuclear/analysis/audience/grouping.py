"""Divides an act's provisions into units and passages."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from docuclear.analysis.audience.kinds import PartyHierarchy
from docuclear.analysis.audience.passages import ActPassage, ActUnit
from docuclear.analysis.extraction.records import Obligation
from docuclear.documents.document import GROUPINGS, Provision, lineage

CONTAINERS = GROUPINGS | {"annex", "schedule"}


def passages_by_key(
    provisions: Sequence[Provision], obligations: Iterable[Obligation], kinds: PartyHierarchy
) -> dict[str, ActPassage]:
    """The passage that holds each provision. A grouping with no text of its own is in none."""
    by_key = {provision.key: provision for provision in provisions}
    passages: dict[str, ActPassage] = {}
    units: dict[tuple[str, str], ActUnit] = {}
    for provision in provisions:
        parent = by_key.get(provision.parent or "")
        if provision.kind in GROUPINGS and not provision.text:
            continue
        above = containers_of(provision, by_key)
        # Each section of an annex has an audience of its own.
        section = (
            provision if provision.kind in GROUPINGS else above[0] if above and above[-1].kind == "annex" else None
        )
        place = provision.unit or provision.key, section.key if section and section.kind != "annex" else ""
        if place not in units:
            units[place] = ActUnit(provision, above, kinds)
        unit = units[place]
        passage = passages.get(parent.key) if parent and _continues(provision, parent, unit) else None
        if passage is None or passage.unit is not unit:
            unit.passages.append(passage := ActPassage(unit))
        passage.provisions.append(provision)
        passages[provision.key] = passage
    found = defaultdict(list)
    for obligation in obligations:
        found[obligation.provision].append(obligation)
    for key, passage in passages.items():
        passage.obligations += found[key]
    return passages


def containers_of(provision: Provision, by_key: Mapping[str, Provision]) -> tuple[Provision, ...]:
    return tuple(each for each in lineage(provision.parent, by_key) if each.kind in CONTAINERS)


def _continues(provision: Provision, parent: Provision, unit: ActUnit) -> bool:
    if parent is not unit.provision and parent.kind not in GROUPINGS:
        return True
    return bool(parent.text) and (provision.kind == "point" or parent.text.rstrip().endswith((":", "—")))
