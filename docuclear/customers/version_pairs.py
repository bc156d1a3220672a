"""The two texts between which a version's changes lie."""

import logging
from functools import cached_property, lru_cache

from docuclear.base.errors import StoreError
from docuclear.documents.document import Document
from docuclear.home.folder import Home
from docuclear.home.ledger.history import History
from docuclear.sources.versioning.documents import document_of

logger = logging.getLogger(__name__)
_DOCUMENTS_KEPT = 8


class VersionPairs:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._document = lru_cache(_DOCUMENTS_KEPT)(self._read)

    def of(self, source_id: str, version: int) -> tuple[Document, Document] | None:
        """The text before the version, and its own. None where either cannot be read."""
        old, new = self._document(source_id, version - 1), self._document(source_id, version)
        return (old, new) if old and new else None

    @cached_property
    def _histories(self) -> dict[str, History]:
        return self._home.ledger.read_settled().sources

    def _read(self, source_id: str, version: int) -> Document | None:
        history = self._histories.get(source_id)
        if history is None or version not in history.versions:
            return None
        try:
            return document_of(self._home, history.versions[version])
        except StoreError as error:
            logger.warning("Version %d of %s cannot be read from the archive. %s", version, source_id, error)
            return None
