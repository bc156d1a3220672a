"""A source as it read on a date."""

from docuclear.clock import to_moment
from docuclear.document import Document
from docuclear.errors import InputError
from docuclear.home import Home
from docuclear.ledger.rows import VersionRow
from docuclear.sources.versions import with_recitals
from docuclear.timeline.dating import By, observed_by
from docuclear.timeline.manifest import read_manifest


def edition_on(home: Home, source_id: str, when: str, by: By) -> tuple[VersionRow, Document]:
    """From the archive, which unlike the timeline keeps each version's own order and layout."""
    history = home.ledger.read().history(source_id)
    manifest = read_manifest(home.timeline_folder / source_id)
    if not manifest.observed:
        raise InputError(f"{source_id} has no history yet: run `docuclear sync`")
    if (observed := observed_by(manifest, to_moment(when, end_of_day=True), by)) is None:
        first = manifest.observed[0]
        start = (by == "publisher" and first.effective_on) or first.at.date()
        raise InputError(f"the history of {source_id} starts on {start}: `docuclear import` can add earlier versions")
    row = history.versions[observed.version]
    return row, with_recitals(home, history, row)[0]
