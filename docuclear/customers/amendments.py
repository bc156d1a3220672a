"""Reads the changes that have reached a customer, each with its latest rating, by the version that made them."""

from dataclasses import dataclass, field
from datetime import datetime

from msgspec import to_builtins

from docuclear.base.errors import StoreError
from docuclear.base.totaljs.schema import Row
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.ratings import UNRATED, RatedChanges, Rating, RatingEntry, from_ranges, rating_entries
from docuclear.customers.store import read_folder
from docuclear.customers.withdrawals import unwithdrawn_changes, withdrawn_ids
from docuclear.home.folder import Home


@dataclass
class Amendment:
    """The changes of one version of one source that reached the customer. Each mapping is by `seq`."""

    source_id: str
    regime: str
    version: int
    captured_at: datetime
    effective_on: datetime | None
    runs: dict[int, int] = field(default_factory=dict)  # of every change, the run in which it first came
    copies: dict[int, Row] = field(default_factory=dict)  # the rows of `changes.table`
    groups: dict[int, RatedChanges] = field(default_factory=dict)

    def rating(self, seq: int) -> Rating:
        return self.groups[seq].rating if seq in self.groups else UNRATED

    def add(self, entry: RatingEntry) -> None:
        self.runs |= dict.fromkeys(from_ranges(entry.new), entry.run)
        for group in entry.rated:
            self.groups |= dict.fromkeys(from_ranges(group.seqs), group)


def amendments_in(folder: CustomerFolder) -> list[Amendment]:
    """From the folder alone, oldest first. Those that were withdrawn are left out."""
    found: dict[tuple[str, int], Amendment] = {}
    withdrawn = withdrawn_ids(folder)
    entries = rating_entries(folder)
    gone = {(entry.source_id, entry.version) for entry in entries if withdrawn.intersection(entry.new_ids[:1])}
    for row in unwithdrawn_changes(folder):
        place = row["sourceId"], row["detail"]["version"]
        if place not in found:
            found[place] = Amendment(place[0], row["regime"], place[1], row["captured_at"], row["effective_on"])
        found[place].copies[row["seq"]], found[place].runs[row["seq"]] = row, row["run"]
    for entry in entries:
        place = entry.source_id, entry.version
        if place not in found and entry.new and place not in gone:
            found[place] = Amendment(place[0], entry.regime, place[1], entry.captured_at, entry.effective_on)
        if place in found:
            found[place].add(entry)
    return sorted(found.values(), key=lambda each: (each.captured_at, each.source_id, each.version))


def changes_in(home: Home, folder: CustomerFolder) -> list[Row]:
    """Every change that has reached the customer, oldest first, with `relevance`, `reason` and `systems`."""
    rows, timelines = [], dict[str, dict[int, Row]]()
    for amendment in amendments_in(folder):
        for seq, run in sorted(amendment.runs.items()):
            rating = amendment.rating(seq)
            row = amendment.copies.get(seq) or _from_timeline(home, amendment, seq, timelines)
            rated = {"relevance": rating.relevance, "reason": rating.reason, "systems": rating.systems}
            rows.append({**row, **rated, "run": run})
    return rows


def read_changes(home: Home, org_id: str) -> list[Row]:
    return changes_in(home, read_folder(home, org_id))


def _from_timeline(home: Home, amendment: Amendment, seq: int, timelines: dict[str, dict[int, Row]]) -> Row:
    from docuclear.customers.timeline_rows import rows_by_seq

    if (source_id := amendment.source_id) not in timelines:
        timelines[source_id] = rows_by_seq(home, source_id)
    if seq not in timelines[source_id]:
        raise StoreError(f"The timeline of {source_id} lacks change {seq}. Run `docuclear doctor --repair`.")
    touched = [to_builtins(touch) for touch in amendment.rating(seq).findings]
    return timelines[source_id][seq] | {"regime": amendment.regime, "findings": touched}
