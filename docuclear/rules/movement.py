"""The wording that a rule is pinned to and the wording in force, found again in the archive."""

from functools import cache

from docuclear.document import Document
from docuclear.home import Home
from docuclear.rules.records import Binding
from docuclear.rules.wording import Outline


class Wordings:
    def __init__(self, home: Home) -> None:
        self._histories = home.ledger.read().sources
        self._outline = cache(lambda ref: Outline(home.archive.get_record(ref, Document)))

    def current(self, binding: Binding) -> str | None:
        return self._find(binding, binding.wording)

    def pinned(self, binding: Binding) -> str | None:
        """None where this home never fetched the text that the rule was written from."""
        return self._find(binding, binding.pin)

    def _find(self, binding: Binding, fingerprint: str | None) -> str | None:
        history = self._histories.get(binding.source_id or "")
        for row in reversed(history.in_order) if history and fingerprint else ():
            outline = self._outline(row.raw.document.ref)
            if outline.fingerprint(binding.citation) == fingerprint:
                return outline.wording(binding.citation)
        return None
