"""Whether a customer's folder is as it was written."""

from collections.abc import Callable, Iterator, Sequence

from docuclear.base.hashing import sha256
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import EVIDENCE_FOLDER, UnknownCustomerError, customer_ids, read_if_present
from docuclear.customers.profiles import latest_snapshot
from docuclear.customers.store import CustomerReader
from docuclear.home.decisions import decision_log_problems
from docuclear.home.folder import Home


def verify_customers(home: Home, org_ids: Sequence[str] | None = None) -> list[str]:
    """The problems of these customers, or of all, each starting with its file. The log of anchors is checked too."""
    reader, found = CustomerReader(home), [f"data/{problem}" for problem in _log_problems(home)]
    for org_id in customer_ids(home) if org_ids is None else org_ids:
        try:
            found += (f"customers/{org_id}/{problem}" for problem in reader.inspect(org_id, folder_problems)[1])
        except UnknownCustomerError:
            if org_ids is not None:  # otherwise it has been erased since it was listed
                raise
    return found


def folder_problems(folder: CustomerFolder) -> Iterator[str]:
    """With the evidence on disk, in a folder whose chain holds."""
    return evidence_problems(folder, lambda name: read_if_present(folder.path / name))


def evidence_problems(folder: CustomerFolder, read: Callable[[str], bytes | None]) -> Iterator[str]:
    for evidence in latest_snapshot(folder).evidence:
        name = f"{EVIDENCE_FOLDER}/{evidence.sha256}"
        if (data := read(name)) is None or sha256(data) != evidence.sha256:
            yield f"{name}, received as {evidence.name}, {'is missing' if data is None else 'was edited'}."


def _log_problems(home: Home) -> list[str]:
    """A line that is appended during the read can look cut short, so a problem counts only if it is found again."""
    previous: list[str] = []
    while (problems := decision_log_problems(home)) != previous:
        previous = problems
    return problems
