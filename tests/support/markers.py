"""The markers that say why a test is not in `make quick`, as a pytest plugin.

Most are worked out from the fixtures and helpers that a test uses, so they stay true as tests are added. A test that
is left in `make quick` and still reaches a slow part fails, and is told which marker to add.

PYTEST_DONT_REWRITE, as helpers import it before pytest loads it.
"""

import subprocess
from collections import defaultdict
from functools import wraps
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.usage import names_used_by


class Marker(NamedTuple):
    meaning: str
    names: tuple[str, ...] = ()  # of the fixtures, functions and helper modules whose use implies it
    programs: tuple[str, ...] = ()  # which only a test that has it may start


# The slowest kind comes first.
NOT_QUICK = {
    "daemon": Marker("starts Dagster's daemon or webserver", ("daemons",), ("dagster", "dagster-daemon")),
    "crash": Marker("kills or starves a sync at many points"),
    "wheel": Marker("builds the wheel and installs it in an empty environment", ("wheel_command",), ("uv",)),
    "corpus": Marker("reads the real documents in DOCUCLEAR_CORPUS, and is skipped without them"),
    "s3": Marker("needs the SeaweedFS server", ("s3_server",), ("weed",)),
    "browser": Marker("needs Chromium", ("chromium", "sync_playwright"), ("chromium", "google-chrome")),
    "node": Marker("needs Node and the real Total.js", ("npm",), ("node", "npm")),
    "command": Marker("runs the docuclear command", ("COMMAND", "run_forked"), ("docuclear",)),
    "pipeline": Marker(
        "runs a Dagster job", ("run_backlog", "run_sync", "execute_in_process", "open_instance", "DagsterOrchestrator")
    ),
    "property": Marker("tries many examples that Hypothesis generates", ("hypothesis",)),
    "slow": Marker("takes a second or more for some other reason", ("NotebookClient", "multiprocessing")),
}
_running = []


def require_marker(name):
    """Fails the running test if it would be in `make quick` by mistake."""
    for item in _running:
        if not any(marker.name in (*NOT_QUICK, "smoke") for marker in item.iter_markers()):
            pytest.fail(f"This test {NOT_QUICK[name].meaning}. Add @pytest.mark.{name} to it.")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run the smoke tests, and those with no slow marker")


def pytest_configure(config):
    for name, marker in NOT_QUICK.items():
        config.addinivalue_line("markers", f"{name}: {marker.meaning}")
    config.addinivalue_line("markers", "smoke: is in `make quick` although it runs the pipeline or the command")


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(config, items):
    markers, slowest_in_file = {}, defaultdict(lambda: len(NOT_QUICK))
    for item in items:
        used = names_used_by(item)
        for name, marker in NOT_QUICK.items():
            if used.intersection(marker.names):
                item.add_marker(name)
        markers[item] = {marker.name for marker in item.iter_markers()}
        ranks = (rank for rank, name in enumerate(NOT_QUICK) if name in markers[item])
        slowest_in_file[item.path] = min([slowest_in_file[item.path], *ranks])
    if hasattr(config, "workerinput"):
        # Workers take whole files in this order. Short ones come last, so that no worker is left to finish alone.
        items.sort(key=lambda item: slowest_in_file[item.path])
    if config.getoption("quick"):
        is_quick = {item: "smoke" in markers[item] or markers[item].isdisjoint(NOT_QUICK) for item in items}
        config.hook.pytest_deselected(items=[item for item in items if not is_quick[item]])
        items[:] = filter(is_quick.get, items)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    _running[:] = [item]
    try:
        return (yield)
    finally:
        _running.clear()


@pytest.fixture(scope="session", autouse=True)
def _guard_slow_parts():
    """Catches what reading a test's code cannot show, such as a Dagster run that a use case starts."""
    from dagster import JobDefinition

    start_process, run_job = subprocess.Popen.__init__, JobDefinition.execute_in_process

    @wraps(start_process)
    def guarded_start(process, args, *arguments, **options):
        words = list(map(str, args)) if isinstance(args, list | tuple) else str(args).split()
        program = words[2] if words[1:2] == ["-m"] else Path(words[0]).name
        for name, marker in NOT_QUICK.items():
            if program in marker.programs:
                require_marker(name)
        start_process(process, args, *arguments, **options)

    @wraps(run_job)
    def guarded_run(*arguments, **options):
        require_marker("pipeline")
        return run_job(*arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subprocess.Popen, "__init__", guarded_start)
        patch.setattr(JobDefinition, "execute_in_process", guarded_run)
        yield
