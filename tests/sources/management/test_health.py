from datetime import timedelta

import dagster as dg
import pytest

from docuclear import Graph
from docuclear.base.clock import now
from docuclear.home.check_cache import Check
from docuclear.operations.pipeline.backlog import sources_behind
from docuclear.sources.checks.schedule import Schedule, due_sources
from docuclear_dagster.definitions import build_definitions
from docuclear_dagster.resources.home import HomeResource
from tests.driving import Command, check, sync, watch
from tests.publisher import Answer, Publisher, act

HEALTH = {"sound": "ok", "gone": "failing", "refused": "blocked", "shrunk": "held", "forgotten": "overdue"}


@pytest.fixture
def ailing(home, publisher):
    with Publisher() as strict:
        for source_id in HEALTH:
            watch(home, (strict if source_id == "refused" else publisher).serve(source_id, act()), source_id)
        sync(home)
        publisher.serve("gone", Answer(404))
        publisher.serve("shrunk", act({"1": None, "3": None}))
        strict.serve("refused", Answer(429, headers={"Retry-After": "7200"}))
        sync(home)
        home.checks.save([Check("forgotten", now() - timedelta(days=1), None)])
        yield home, strict


def test_status_and_the_asset_checks_name_each_kind_of_silence(ailing):
    home, _ = ailing
    assert {row["sourceId"]: row["health"] for row in Command(home.root).json("status")} == HEALTH
    definitions, instance = build_definitions(str(home.root)), dg.DagsterInstance.ephemeral()
    sensor = definitions.resolve_sensor_def("health_changes")
    context = dg.build_sensor_context(instance, resources={"home": HomeResource(path=str(home.root))})
    assert [type(sensor(context)) for _ in range(2)] == [dg.RunRequest, dg.SkipReason]
    run = definitions.resolve_job_def("check_health").execute_in_process(instance=instance)
    checks = [each for each in run.get_asset_check_evaluations() if each.check_name.startswith("no_source")]
    found = {each.check_name: (each.passed, list(each.metadata["sources"].value)) for each in checks}
    assert found == {f"no_source_{health}": (False, [id_]) for id_, health in HEALTH.items() if health != "ok"}


def test_a_publishers_wait_is_kept_by_sync_retry_and_the_schedule(ailing, publisher):
    home, strict = ailing
    strict.requests.clear()
    assert Command(home.root).json("retry")["requeued"] == ["gone", "shrunk"]
    assert sources_behind(home, due_by=now()) == ["gone", "shrunk"]
    assert (check(home)["refused"], strict.requests) == ("failed", [])
    assert ["refused" in due_sources(home, now() + timedelta(minutes=after)) for after in (110, 130)] == [False, True]


def test_each_source_can_have_its_own_interval(home, publisher):
    home.settings_path.write_text("[sources.often]\ncheck_every_minutes = 5\n")
    for source_id in ("often", "usual"):
        watch(home, publisher.serve(source_id, act()), source_id)
    sync(home)
    due = [due_sources(home, now() + timedelta(minutes=after)) for after in (1, 6, 61)]
    assert due == [[], ["often"], ["often", "usual"]]


def test_a_source_that_nothing_ever_fetches_becomes_overdue(home, publisher):
    watch(home, publisher.serve("act", act()))
    history = home.ledger.read().history("bees")
    assert [Schedule(home).is_overdue(history, now() + timedelta(hours=after)) for after in (1, 3)] == [False, True]


def test_a_damaged_decision_stops_no_source_and_a_lost_row_is_not_silence(home, publisher):
    watch(home, publisher.serve("act", act()))
    sync(home)
    home.decisions_path.write_bytes(b"[" + home.decisions_path.read_bytes()[1:])
    publisher.serve("act", act({"4": "A keeper may sell honey."}))
    assert (sync(home), Graph(home.root).version) == ({"bees": "changed"}, 2)
    home.ledger.path.write_bytes(home.ledger.path.read_bytes().splitlines(keepends=True)[0])
    assert "the ledger has lost its rows" in Command(home.root)("sync", status=1).stderr
    assert Command(home.root).json("status")[0]["health"] == "failing"
