"""An act's obligations, indexed by where they stand and by what they cite."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct

from docuclear.analysis.extraction.records import ActorBasis, Obligation, Reference
from docuclear.documents.document import Provision, lineage

# These see to it that others comply, and do not take the duties on themselves.
_SUPERVISORS = (
    "member state",
    "commission",
    "commissioner",
    "authority",
    "assessment body",
    "office",
    "board",
    "coordinator",
    "minister",
    "secretary of state",
)


class Addressee(Struct, frozen=True):
    name: str
    terms: tuple[str, ...]
    basis: ActorBasis
    source: str | None  # the citation of the provision that shows it


def is_supervisor(terms: Iterable[str]) -> bool:
    return all(term.endswith(_SUPERVISORS) for term in terms)


def addressee_of(duties: Sequence[Obligation], basis: ActorBasis) -> Addressee | None:
    """The parties of all these obligations together."""
    if not duties:
        return None
    terms = tuple(dict.fromkeys(term for duty in duties for term in duty.actor_terms))
    name = duties[0].actor if duties[0].actor and terms == duties[0].actor_terms else " or ".join(terms)
    return Addressee(name, terms, basis, ", ".join(dict.fromkeys(duty.citation or "" for duty in duties)))


class DutyIndex:
    """`duties` is updated as addressees are found, so that one answer can lead to the next."""

    def __init__(
        self, duties: Iterable[Obligation], provisions: Iterable[Provision], references: Iterable[Reference]
    ) -> None:
        self.duties = list(duties)
        self.provisions = {provision.key: provision for provision in provisions}
        self._references: dict[str, list[Reference]] = defaultdict(list)
        self._citing: dict[str, list[Reference]] = defaultdict(list)
        self._positions: dict[str, list[int]] = defaultdict(list)
        self._units: dict[str | None, list[Provision]] = defaultdict(list)
        for provision in self.provisions.values():
            self._units[provision.unit].append(provision)
        for reference in references:
            if reference.target:
                self._references[reference.provision].append(reference)
                self._citing[reference.target].append(reference)
        for position, (duty, following) in enumerate(zip_longest(self.duties, self.duties[1:])):
            if following and following.actor_basis in ("right", "national law"):
                continue  # its correlative has the party that does the work
            for provision in self.lineage(duty.provision):
                self._positions[provision.key].append(position)

    def lineage(self, key: str | None) -> Iterator[Provision]:
        return lineage(key, self.provisions)

    def within_unit(self, key: str | None) -> list[Provision]:
        """The lineage as far as the article, section or the like."""
        holders = list(self.lineage(key))
        return [provision for provision in holders if provision.unit == holders[0].unit]

    def unit_provisions(self, unit: Provision) -> list[Provision]:
        return self._units[unit.unit]

    def addressed(self, key: str, before: int | None = None) -> list[Obligation]:
        """The obligations in a provision and all it holds, whose party is known and does something."""
        found = (self.duties[n] for n in self._positions.get(key, ()) if before is None or n < before)
        return [duty for duty in found if duty.actor_terms and not _is_owed(duty)]

    def citing(self, unit: Provision) -> list[Obligation]:
        """The obligations with a known party, in other units, whose action cites this one."""
        return [
            duty
            for reference in self._citing.get(unit.key, ())
            for duty in self.addressed(reference.provision)
            if reference.text in duty.action and self.provisions[reference.provision].unit != unit.unit
        ]

    def cited(self, duty: Obligation, words: str) -> list[str]:
        """The keys of the provisions that these words of the obligation cite. They may stand in its lead-in."""
        for provision in self.within_unit(duty.provision):
            references = self._references.get(provision.key, ())
            if keys := [reference.target for reference in references if reference.target and reference.text in words]:
                return list(dict.fromkeys(keys))
        return []


def _is_owed(duty: Obligation) -> bool:
    return duty.modality == "may" and duty.actor_basis == "wording"
