"""What extraction finds. `provision` is the key of the provision in which a thing is written."""

from typing import Literal

from msgspec import Struct

Modality = Literal["must", "must not", "may", "should"]
# How an actor that the sentence does not make its subject was arrived at.
ActorBasis = Literal["assignment", "definition", "right", "national law", "reference", "lead-in", "context", "wording"]


class Obligation(Struct, frozen=True):
    actor: str | None  # with defined terms singular and spelt as defined; None where no party that acts is known
    modality: Modality
    action: str  # the whole clause, subject included, where the subject is not the actor
    conditions: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()
    deadline: str | None = None
    quote: str = ""  # an exact span of the provision's text
    provision: str | None = None
    citation: str | None = None
    actor_terms: tuple[str, ...] = ()  # the defined terms, or failing those the plain parties, that `actor` names
    actor_is_inferred: bool = False  # the sentence only implies the actor ("the sale by a dealer"), or the act does
    actor_basis: ActorBasis | None = None  # only in a whole document, where the actor is inferred
    actor_source: str | None = None  # the citations of the provisions that show the actor


class Definition(Struct, frozen=True):
    term: str
    citation: str
    text: str
    provision: str


class Reference(Struct, frozen=True):
    """One provision that another cites. "Articles 13 to 15" gives three."""

    provision: str
    citation: str
    text: str  # as written
    target_citation: str
    act: str | None = None  # the other act as the text names it; None for the same act
    act_identifier: str | None = None  # the other act's `Document.identifier`, where the text shows it
    target: str | None = None  # the cited provision's key, where it is in the same act
    range_from: str | None = None  # where it closes a range in another act, the citation that opens that range


class Extraction(Struct, frozen=True):
    obligations: tuple[Obligation, ...]
    definitions: tuple[Definition, ...]
    references: tuple[Reference, ...]
    warnings: tuple[str, ...] = ()

    @property
    def confidence(self) -> float | None:
        """The share of references within the act that resolve: a check of the tree against the act's own words."""
        internal = [reference for reference in self.references if reference.act is None]
        return round(sum(r.target is not None for r in internal) / len(internal), 3) if internal else None
