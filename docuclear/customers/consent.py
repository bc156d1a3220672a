"""Which changes a model has yet to judge for a customer. It judges none unless the customer has opted in."""

from docuclear.base.totaljs.schema import Row
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import AGENT_MEMORY
from docuclear.customers.records import ProfileSnapshot
from docuclear.customers.withdrawals import unwithdrawn_changes


def has_opted_in(snapshot: ProfileSnapshot) -> bool:
    return snapshot.facts.get("agent_memory") is True


def unjudged_changes(folder: CustomerFolder) -> list[Row]:
    judged = set(folder.first_cells(AGENT_MEMORY))
    return [row for row in unwithdrawn_changes(folder) if row["materiality"] == "notable" and row["id"] not in judged]
