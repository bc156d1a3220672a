"""Several runs at once. `benchmarks/cluster.py` does the same with real workers."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import dagster as dg
import pytest
import yaml
from dagster._core.instance.ref import InstanceRef

from docuclear.base.clock import now
from docuclear.home.check_cache import Check
from docuclear.home.ledger.source import Source
from docuclear.operations.pipeline.active_processes import mark_active
from docuclear.sources.management.registration import add_sources
from docuclear_dagster.sensors import runs
from docuclear_dagster.sensors.batches import next_batches
from docuclear_dagster.sensors.hosts import claim_hosts, claimed_hosts, group_by_host
from tests.driving import check, watch
from tests.orchestration.deployment import Deployment
from tests.publisher import Publisher, act

EXAMPLE = Path(__file__).parents[2] / "examples" / "cluster"


def register(home, urls):
    """They are never fetched."""
    add_sources(home, [Source(f"s{number:04d}", "BEES", "guidance", url) for number, url in enumerate(urls)])


def make_due(home, *source_ids):
    home.checks.save(Check(id_, now() - timedelta(days=1), None) for id_ in source_ids or home.ledger.read().sources)


def hosts_in(requests):
    return [request.run_config["ops"]["check"]["config"]["hosts"] for request in requests]


def ids_in(requests):
    return [request.run_config["ops"]["ingest"]["config"]["ids"] for request in requests]


@pytest.fixture
def cluster(home, tmp_path, monkeypatch):
    """The example's instance, but on SQLite and with a broker in memory."""
    pytest.importorskip("dagster_celery")
    monkeypatch.setenv("CELERY_BROKER_URL", "memory://")
    monkeypatch.setenv("CELERY_RESULT_BACKEND", "cache+memory://")
    settings = yaml.safe_load((EXAMPLE / "dagster.yaml").read_text())
    del settings["storage"]
    (tmp_path / "dagster.yaml").write_text(yaml.safe_dump(settings))
    with dg.DagsterInstance.from_config(str(tmp_path)) as instance:
        yield Deployment(home, instance)


def test_the_example_instance_is_valid(cluster, monkeypatch):
    pytest.importorskip("dagster_postgres")
    monkeypatch.setenv("DAGSTER_POSTGRES_URL", "postgresql://never-opened")
    assert InstanceRef.from_dir(str(EXAMPLE)).storage_data.class_name == "DagsterPostgresStorage"
    assert (runs.has_workers(cluster.instance), runs.max_parallel_runs(cluster.instance)) == (True, 4)


def test_a_thousand_hosts_make_a_few_runs_and_each_is_in_one(home, deployment):
    hosts = [f"h{number}.example" for number in range(1000)]
    eu = ["https://eur-lex.europa.eu/eli/reg/2024/1689/oj", "https://publications.europa.eu/resource/celex/32016R0679"]
    register(home, [*(f"https://{host}/page" for host in hosts), *eu])
    make_due(home)
    lanes = hosts_in(deployment.check_requests())
    assert len(lanes) == 5
    assert sorted(host for lane in lanes for host in lane) == sorted([*hosts, "publications.europa.eu"])
    assert all(set(few) <= set(lanes[lane]) for lane, few in group_by_host(hosts[::7], 5).items())


def test_a_host_is_not_asked_for_again_while_its_run_waits_or_holds_it(home, deployment):
    register(home, ["https://a.example/", "https://b.example/"])
    make_due(home)
    deployment.record("check_sources", {"ops": {"check": {"config": {"hosts": ["a.example"]}}}}, "NOT_STARTED")
    assert hosts_in(deployment.check_requests()) == [["b.example"]]
    with claim_hosts(home, "first", ["b.example"]) as first, claim_hosts(home, "second", None) as second:
        assert (first, second, deployment.check_requests()) == (["s0001"], ["s0000"], [])
    with mark_active(home, "sync"):
        assert deployment.check_requests() == []
    assert hosts_in(deployment.check_requests()) == [["b.example"]]


def test_a_slow_host_does_not_delay_the_next_check_of_a_host_in_its_own_run(home, publisher, deployment):
    answer, pause = threading.Event(), threading.Event()
    with Publisher() as slow, ThreadPoolExecutor() as pool:
        watch(home, publisher.serve("act", act()), "quick")
        watch(home, slow.serve("act", act()), "slow")
        check(home)
        make_due(home)
        slow.serve("act", lambda: answer.wait() and act())
        run = pool.submit(deployment.run, "check_sources", {"ops": {"check": {"config": {"only_due": True}}}})
        try:
            while list(claimed_hosts(home).values()) != [{f"127.0.0.1:{slow.server_port}"}]:
                assert not run.done()
                pause.wait(0.1)
            assert deployment.check_requests() == []
            make_due(home, "quick")
            assert hosts_in(deployment.check_requests()) == [[f"127.0.0.1:{publisher.server_port}"]]
        finally:
            answer.set()
        assert run.result().success


def test_a_killed_check_gives_up_its_hosts_and_its_place_in_the_queue(home, deployment, monkeypatch):
    register(home, ["https://a.example/"])
    make_due(home)
    (request,) = deployment.check_requests()
    run_id = deployment.record("check_sources", request.run_config, "STARTED")
    assert deployment.check_requests() == []  # it may be starting
    monkeypatch.setattr(runs, "_SILENT_SECONDS", 0)
    with claim_hosts(home, run_id, None):
        assert deployment.check_requests() == []
    assert hosts_in(deployment.check_requests()) == [["a.example"]]
    assert deployment.instance.get_run_by_id(run_id).is_failure


def test_only_an_instance_with_workers_has_several_batches_at_once(home, deployment, cluster, monkeypatch):
    register(home, [f"https://h{number % 12}.example/{number}" for number in range(120)])
    (only,) = deployment.requests("source_changes")
    deployment.record("ingest_sources", only.run_config, "NOT_STARTED")
    assert deployment.requests("source_changes") == []

    requests = cluster.requests("source_changes")
    assert list(map(len, batches := ids_in(requests))) == [30] * 4
    assert sorted(id_ for batch in batches for id_ in batch) == sorted(ids_in([only])[0])
    for request in requests[:3]:
        cluster.record("ingest_sources", request.run_config, "STARTED")
    monkeypatch.setattr(runs, "_SILENT_SECONDS", 0)
    with mark_active(home, "steps/ingest"):
        assert ids_in(cluster.requests("source_changes")) == batches[3:]
    assert ids_in(cluster.requests("source_changes")) == batches  # no process is left: the three were killed


def test_no_batch_joins_a_run_whose_sources_are_unknown(home, cluster):
    register(home, ["https://a.example/"])
    with mark_active(home, "steps/ingest"):
        assert cluster.requests("source_changes") == []
    cluster.record("ingest_sources", {}, "STARTED")
    assert cluster.requests("source_changes") == []


def test_new_sources_of_one_host_are_fetched_by_one_run_at_a_time(home):
    register(home, [*(f"https://big.example/{number}" for number in range(300)), "https://small.example/"])
    snapshot = home.ledger.read()
    first, second = next_batches(snapshot, snapshot.sources, [], 4)
    assert (len(first), second) == (250, ["s0300"])
    assert next_batches(snapshot, snapshot.sources, [first], 3) == [second]
