"""Whether a customer's folder is as it was written."""

from collections.abc import Callable, Iterator, Sequence

from docuclear.base.hashing import sha256
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import EVIDENCE_FOLDER
from docuclear.customers.profiles import latest_snapshot
from docuclear.customers.store import open_store
from docuclear.home.decisions import decision_log_problems
from docuclear.home.folder import Home


def verify_customers(home: Home, org_ids: Sequence[str]) -> list[str]:
    """The problems, each starting with its file. The decision log is checked too, because the anchors are in it."""
    with open_store(home) as store:
        found = [f"data/{problem}" for problem in decision_log_problems(home)]
        for org_id in org_ids:
            folder, problems = store.inspect(org_id)
            found += (f"customers/{org_id}/{p}" for p in problems or folder_problems(folder))
    return found


def folder_problems(folder: CustomerFolder) -> Iterator[str]:
    """With the evidence on disk, in a folder whose chain holds."""
    return evidence_problems(folder, _reader(folder))


def evidence_problems(folder: CustomerFolder, read: Callable[[str], bytes | None]) -> Iterator[str]:
    for evidence in latest_snapshot(folder).evidence:
        name = f"{EVIDENCE_FOLDER}/{evidence.sha256}"
        if (data := read(name)) is None or sha256(data) != evidence.sha256:
            yield f"{name}, received as {evidence.name}, {'is missing' if data is None else 'was edited'}"


def _reader(folder: CustomerFolder) -> Callable[[str], bytes | None]:
    return lambda name: (folder.path / name).read_bytes() if (folder.path / name).is_file() else None
