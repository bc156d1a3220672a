"""Which changes wait to be weighed for a customer. None do unless it has opted in."""

from docuclear.customers.folder import Folder
from docuclear.customers.layout import AGENT_MEMORY, CHANGES
from docuclear.customers.records import Snapshot
from docuclear.totaljs.schema import Row


def has_opted_in(snapshot: Snapshot) -> bool:
    return snapshot.facts.get("agent_memory") is True


def unweighed(folder: Folder) -> list[Row]:
    weighed = set(folder.first_cells(AGENT_MEMORY))
    return [row for row in folder.records(CHANGES) if row["materiality"] == "notable" and row["id"] not in weighed]
