"""What the overview and the search know of an amendment. It is stored beside the page, and outlives a rebuild."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime

from msgspec import Struct

from docuclear.base.phrases import short_title
from docuclear.documents.fields import as_text
from docuclear.publishing.site.cards import Card
from docuclear.publishing.site.inputs import SiteVersion


class Unit(Struct, frozen=True):
    anchor: str
    name: str
    heading: str
    change: str
    verb: str
    material: int
    notable: int
    citations: list[str]
    words: str  # the notes, and the wording after and before


class AmendmentSummary(Struct, frozen=True):
    source: str
    page: str
    title: str
    regime: str
    version: int
    seen: datetime
    effective: date | None
    is_imported: bool
    instruments: list[str]
    remark: str  # the note, where there is only one change
    changes: dict[str, int]  # how many provisions were added, changed and removed
    units: list[Unit]

    @property
    def material(self) -> int:
        return sum(unit.material for unit in self.units)

    @property
    def notable(self) -> int:
        return sum(unit.notable for unit in self.units)


def summary_of(version: SiteVersion, regime: str, cards: Sequence[Card]) -> AmendmentSummary:
    row, edits = version.row, [edit for card in cards for edit in card.edits]
    return AmendmentSummary(
        source=row.source.id,
        page=f"v{row.raw.version}.html",
        title=short_title(row.raw.title) or row.source.id,
        regime=regime,
        version=row.raw.version,
        seen=version.observed.at,
        effective=version.observed.effective_on,
        is_imported=row.raw.imported is not None,
        instruments=[name for name, _ in Counter(name for edit in edits for name in edit.instruments).most_common()],
        remark=edits[0].remark if len(edits) == 1 else "",
        changes=Counter(edit.change for edit in edits),
        units=[*map(_unit, cards)],
    )


def _unit(card: Card) -> Unit:
    material = sum(edit.is_material for edit in card.edits)
    steps = [step for edit in card.edits for name, step in edit.delta.items() if name != "within"]
    words = [as_text(step[end]) for end in ("to", "from") for step in steps]
    words += [*(edit.remark for edit in card.edits), *card.instruments]
    return Unit(
        anchor=card.anchor,
        name=card.name,
        heading=card.head.heading or "",
        change=card.change,
        verb=card.verb,
        material=material,
        notable=len(card.edits) - material,
        citations=[edit.citation for edit in card.edits],
        words="\n".join(dict.fromkeys(filter(None, words))),
    )
