"""The document tree: what every reader returns, and all that later stages know of a publisher's markup."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from docuclear.documents.fields import TrackerReading, TrackerSchema

Kind = Literal[
    "part", "title", "chapter", "division",
    "article", "section", "regulation", "recital", "annex", "schedule",
    "paragraph", "point", "heading",
]  # fmt: skip

GROUPINGS: frozenset[Kind] = frozenset({"part", "title", "chapter", "division"})
ENACTING_UNITS: frozenset[Kind] = frozenset({"article", "section", "regulation"})  # what the body of an act is cited by


def is_recital(key: str) -> bool:
    """A recital, or a point of one. Consolidated texts leave these out."""
    return key.startswith("recital-")


class Provision(Struct, frozen=True):
    key: str
    parent: str | None
    kind: Kind
    citation: str
    heading: str | None
    text: str  # its own wording, one line for each block, without its label, heading or children
    repealed: bool
    unit: str | None  # the citation of the article, section or the like that holds it
    label: str  # the bare number or letter: "4a", "III", "h"
    after_line: int  # how many lines of its parent's text come before it
    amended_by: tuple[str, ...] = ()  # the instruments that the publisher marks as having amended this provision


def lineage(key: str | None, by_key: Mapping[str, Provision]) -> Iterator[Provision]:
    """The provision, and then each one that holds it."""
    while key is not None and (provision := by_key.get(key)):
        yield provision
        key = provision.parent


class Document(Struct, frozen=True):
    title: str
    format: str
    provisions: tuple[Provision, ...]  # in document order
    links: tuple[str, ...] = ()
    language: str | None = None  # ISO 639-1
    identifier: str | None = None  # the act's own, the same in every version: "32024R1689", "ukpga/2018/12"
    effective_on: str | None = None  # the publisher's date for this text, as YYYY-MM-DD
    amended_by: tuple[str, ...] = ()  # the amending instruments that the publisher lists
    unapplied_effects: int | None = None  # amendments that the publisher has not yet worked into the text
    warnings: tuple[str, ...] = ()  # anything doubtful in how it was read. Archived, so part of a reader's output
    reading: TrackerReading | None = None  # a field tracker has this in place of provisions

    @property
    def schema(self) -> TrackerSchema | None:
        return self.reading.schema if self.reading else None

    @property
    def in_force(self) -> list[Provision]:
        return [provision for provision in self.provisions if not provision.repealed]

    @property
    def has_recitals(self) -> bool:
        return any(provision.kind == "recital" for provision in self.provisions)

    @property
    def is_structured_law(self) -> bool:
        return any(provision.kind in ENACTING_UNITS for provision in self.provisions)
