"""The archived versions of a home's sources, read and indexed once for a batch of customers."""

import logging
from functools import cache, cached_property, lru_cache

from docuclear.analysis.audience.act_index import ActIndex
from docuclear.analysis.audience.declared import PartyNames
from docuclear.analysis.audience.edits import IndexedAmendment
from docuclear.analysis.extraction.extract import extract
from docuclear.analysis.extraction.language import ENGLISH_ONLY
from docuclear.analysis.extraction.records import Extraction
from docuclear.analysis.extraction.version import EXTRACTOR_VERSION
from docuclear.base.errors import StoreError
from docuclear.documents.document import Document
from docuclear.home.folder import Home
from docuclear.home.ledger.history import History
from docuclear.home.ledger.rows import VersionRow
from docuclear.sources.versioning.documents import document_of, reader_of

logger = logging.getLogger(__name__)
_TEXTS_KEPT = 16

NOT_ENGLISH = "Its wording is not in English, so whom it concerns could not be read."
NOT_LAW = "The source is not laid out as an act, so no scope or addressee shows whom it concerns."
NOT_ARCHIVED = "Its wording cannot be read from the archive, so whom it concerns is not known."


class ArchivedTexts:
    """Where a text cannot be analysed, the result is the reason, as a sentence."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.index = lru_cache(_TEXTS_KEPT)(self._index)
        self.parties = cache(self._parties)  # small, so they outlast the index

    def _parties(self, source_id: str, version: int) -> PartyNames:
        act = self.index(source_id, version)
        return PartyNames({}) if isinstance(act, str) else act.party_names

    def amendment(self, source_id: str, version: int) -> IndexedAmendment | str:
        new = self.index(source_id, version)
        if isinstance(new, str):
            return new
        old = self.index(source_id, version - 1)
        return old if isinstance(old, str) else IndexedAmendment(old, new)

    @cached_property
    def _histories(self) -> dict[str, History]:
        return self._home.ledger.read_settled().sources

    def _index(self, source_id: str, version: int) -> ActIndex | str:
        history = self._histories.get(source_id)
        if history is None or (row := history.versions.get(version)) is None:
            return NOT_ARCHIVED
        if row.source.type != "legislation":
            return NOT_LAW
        try:
            document = document_of(self._home, row)
            if not document.is_structured_law:
                return NOT_LAW
            extraction = self._extraction(row, document)
        except StoreError as error:
            logger.warning("Version %d of %s cannot be read from the archive. %s", version, source_id, error)
            return NOT_ARCHIVED
        is_foreign = any(warning.startswith(ENGLISH_ONLY) for warning in extraction.warnings)
        return NOT_ENGLISH if is_foreign else ActIndex(document, extraction)

    def _extraction(self, row: VersionRow, document: Document) -> Extraction:
        """A superseded version keeps the extraction of its day, which may name fewer actors."""
        is_same_reader = row.raw.scraper_version == reader_of(self._home, row.source.id)
        if row.extracted and row.extracted.extractor_version == EXTRACTOR_VERSION and is_same_reader:
            return self._home.archive.get_record(row.extracted.ref, Extraction)
        return extract(document)
