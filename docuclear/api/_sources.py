"""What the use cases that add or move sources share. These are not use cases."""

import logging
from collections.abc import Sequence
from typing import Literal

from docuclear.base.names import regime_key
from docuclear.base.phrases import listed
from docuclear.home.decisions import append_decision
from docuclear.home.folder import Home
from docuclear.home.ledger.source import Source
from docuclear.sources.publishers.addresses import is_case_law

logger = logging.getLogger(__name__)


def log_sources(home: Home, kind: Literal["add", "retry"], source_ids: Sequence[str]) -> None:
    """Records who asked, as a ledger row cannot. It logs only ids, since an address may hold a token."""
    if source_ids:
        append_decision(home, kind, {"sourceIds": list(source_ids)})
        logger.info("%s %s", "Added" if kind == "add" else "Requeued", listed(source_ids, 10))


def address_warnings(home: Home, sources: Sequence[Source]) -> list[str]:
    """For sources that have just been given these addresses."""
    warnings = []
    if any(is_case_law(source.url) for source in sources):
        warnings.append("Bulk computational use of Find Case Law needs a free licence from The National Archives.")
    new_ids = {source.id for source in sources}
    watched = [history.source for history in home.ledger.read().sources.values() if history.is_watched]
    first_ids: dict[tuple[str, str], str] = {}
    for source in sorted(watched, key=lambda source: source.id in new_ids):
        first_id = first_ids.setdefault((source.address, regime_key(source.regime)), source.id)
        if first_id != source.id and source.id in new_ids:
            warnings.append(
                f"Source {source.id} has the same address and regime as {first_id},"
                " so each change will be reported twice."
            )
    return warnings
