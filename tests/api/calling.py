"""What the tests of the use cases share."""

import json

import pytest

from docuclear_dagster.orchestrator import DagsterOrchestrator
from docuclear_dagster.runner import run_backlog
from tests.driving import instance_in_memory


class InMemoryOrchestrator(DagsterOrchestrator):
    """The real runs, without the seconds that it takes to make Dagster's databases."""

    def run_backlog(self, home, observer, **only):
        run_backlog(home, observer, instance=instance_in_memory(), **only)


ORCHESTRATOR = InMemoryOrchestrator()


@pytest.fixture(autouse=True)
def prints_nothing(capfd):
    yield
    assert capfd.readouterr() == ("", "")


def decisions(home):
    return list(map(json.loads, home.decisions_path.read_text().splitlines())) if home.decisions_path.exists() else []


def actors(home):
    return [(entry["kind"], entry["actor"]) for entry in decisions(home)]
