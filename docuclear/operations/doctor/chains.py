"""The decision log, customers' chains against it, and the inputs of customers' results."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import ASSESSMENTS, SCHEMAS, SCRAPE_CACHE, customer_ids
from docuclear.customers.store import open_store
from docuclear.customers.verification import folder_problems
from docuclear.home.decisions import decision_log_problems
from docuclear.home.folder import Home
from docuclear.law.graph.versions import GraphVersions
from docuclear.operations.doctor.faults import Fault, after_name
from docuclear.operations.doctor.ledger import NEWER_LEDGER
from docuclear.operations.doctor.lost_customers import unclaimed_chains


class ResultInputs(NamedTuple):
    """The source versions and graph versions that the results of one or more customers were made from."""

    cached: set[bytes]  # lines of `scrape-cache.table`
    graph_versions: set[int]

    def add(self, folder: CustomerFolder) -> "ResultInputs":
        self.cached.update(folder.lines(SCRAPE_CACHE))
        self.graph_versions.update([run["graph_version_id"] for run in folder.records(ASSESSMENTS)])
        return self


def log_faults(home: Home) -> Iterator[Fault]:
    for problem in decision_log_problems(home):
        yield Fault(home.decisions_path, after_name(home.decisions_path.name, problem))


def chain_faults(home: Home) -> Iterator[Fault]:
    with open_store(home) as store:
        unclaimed, unidentified = unclaimed_chains(home, store)
        if unidentified and not store.anchors:
            # No copy of a customer can be restored against such a log.
            yield Fault(home.decisions_path, "is lost, or lacks the record of every customer.")
            return
        for org_id in customer_ids(home):
            folder, problems = store.inspect(org_id)
            for problem in problems or folder_problems(folder):
                name = problem.partition(" ")[0].rstrip(",:")
                fix = f"Undo the edit, or run `docuclear restore --customer {org_id}`."
                yield Fault(folder.path / name, after_name(name, problem), fix)
            if not problems:
                yield from input_faults(home, ResultInputs(set(), set()).add(folder), folder.path)
    yield from _loss_faults(home, len(unclaimed) - len(unidentified))


def _loss_faults(home: Home, lost: int) -> Iterator[Fault]:
    if lost > 0:
        problem = f"lacks {lost} of the customers that the decision log knows, and that were never erased."
        fix = (
            "Put each folder back, or run `docuclear restore --customer ORG`."
            " If they are gone for good, record that with `docuclear doctor --write-off`."
        )
        yield Fault(home.customers_folder, problem, fix)


def input_faults(home: Home, inputs: ResultInputs, folder: Path) -> Iterator[Fault]:
    snapshot, versions = home.ledger.read_settled(), GraphVersions(home.graph_folder)
    for cached in (SCHEMAS[SCRAPE_CACHE].decode(line.decode()) for line in sorted(inputs.cached)):
        history = snapshot.sources.get(cached["sourceId"])
        row = history.versions.get(cached["version"]) if history else None
        if cached["sourceId"] not in snapshot.stopped and not (row and row.raw.sha256 == cached["sha256"]):
            problem = f"depends on {cached['sourceId']}@{cached['version']}, which the ledger lacks."
            yield Fault(folder / SCRAPE_CACHE, problem, NEWER_LEDGER)
    for number in sorted(inputs.graph_versions):
        if not versions.is_recorded(number):
            problem = f"depends on graph version {number}, which is missing."
            yield Fault(folder / ASSESSMENTS, problem, "Put data/graph/versions back from a backup.")
