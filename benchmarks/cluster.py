"""Runs the example cluster on loopback, kills a worker in mid-run, and shows that nothing is lost or doubled."""

import argparse
import os
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import dagster as dg
import psutil
from cluster_audit import audit, expect, rows_naming
from cluster_services import Services
from timing import run

from docuclear.customers.partition_keys import partition_key
from docuclear.home.folder import Home
from docuclear.operations.pipeline.backlog import customers_behind, graph_is_behind
from docuclear_app.demo.publisher import publishing

EXAMPLE = Path(__file__).parents[1] / "examples" / "cluster" / "dagster.yaml"
HOSTS, SLOTS, CUSTOMER = 20, 4, "quillfeather"


def act(source_id: str, days: int) -> bytes:
    texts = [
        "“Keeper” means a person who keeps bees for profit.",
        f"A keeper must register each hive within {days} days.",
        "The inspector may fine a keeper who contravenes section 2.",
    ]
    body = "".join(f"<P1><Pnumber>{n}</Pnumber><P1para><Text>{t}</Text></P1para></P1>" for n, t in enumerate(texts, 1))
    return (
        '<Legislation xmlns="http://www.legislation.gov.uk/namespaces/legislation" xml:lang="en"><Primary>'
        f"<PrimaryPrelims><Title>Bees Act {source_id}</Title></PrimaryPrelims><Body>{body}</Body></Primary>"
        "</Legislation>"
    ).encode()


@contextmanager
def step(name: str) -> Iterator[None]:
    started = time.monotonic()
    yield
    print(f"{name}: {time.monotonic() - started:.0f} s", flush=True)


def make_home(services: Services, pages: dict[str, bytes]) -> Home:
    home, listing = Home(services.folder / "home"), services.folder / "sources.csv"
    hosts = [services.enter_context(publishing(pages)) for _ in range(HOSTS)]
    rows = (f"{id_},BEES,legislation,{hosts[number % HOSTS]}/{id_}" for number, id_ in enumerate(pages))
    listing.write_text("\n".join(["id,regime,type,url", *rows]))
    (instance_folder := home.data / "dagster").mkdir(parents=True)
    shutil.copy(EXAMPLE, instance_folder)
    redis = services.start_redis()
    os.environ.update(
        DOCUCLEAR_HOME=str(home.root),
        DAGSTER_HOME=str(instance_folder),
        DAGSTER_POSTGRES_URL=services.start_postgres(),
        CELERY_BROKER_URL=redis,
        CELERY_RESULT_BACKEND=redis,
        DAGSTER_DISABLE_TELEMETRY="1",
    )
    run("add", "--from", listing)
    run("customer", "add", CUSTOMER, "--regime", "BEES")
    return Home.open(home.root)


def worker_writing_the_graph(services: Services, home: Home) -> str | None:
    """The worst moment to die: an ingest run has started the engine that builds its sources' stores."""
    locks = home.locks_folder / "steps" / "ingest"
    for child in psutil.Process().children(recursive=True) if locks.exists() else []:
        with suppress(psutil.Error):
            opened = [Path(file.path) for file in child.open_files()] if "celery" in child.cmdline() else []
            if any(path.is_relative_to(locks) for path in opened) and any(map(is_engine, child.children())):
                return services.name_of(child.pid)
    return None


def is_engine(process: psutil.Process) -> bool:
    return any(part.endswith("engine_process.py") for part in process.cmdline())


def has_settled(instance: dg.DagsterInstance, home: Home, versions: int) -> bool:
    histories = home.ledger.read().sources.values()
    if sum(len(each.versions) for each in histories if each.status == "ingested") < versions:
        return False
    green = instance.get_materialized_partitions(dg.AssetKey("graph"))
    return len(green) == len(histories) and not graph_is_behind(home) and not customers_behind(home)


def demonstrate(services: Services, count: int) -> None:
    pages = {id_: act(id_, 30) for id_ in (f"act-{number:05d}" for number in range(count))}
    source_ids, amended = list(pages), list(pages)[::11]
    home = make_home(services, pages)
    instance = services.enter_context(dg.DagsterInstance.get())

    with step(f"Ingested {count} sources, in all"):
        for name in ("worker-1", "worker-2"):
            services.start_worker(name, SLOTS)
        services.start_daemon()
        with step("Until a run was writing the graph"):
            victim = services.wait_for("a write", lambda: worker_writing_the_graph(services, home), 0.1)
        services.stop(victim, signal.SIGKILL)
        done = sum(history.status == "ingested" for history in home.ledger.read().sources.values())
        print(f"Killed {victim} and its runs with SIGKILL, with {done} sources ingested.", flush=True)
        services.wait_for("the ingest", lambda: has_settled(instance, home, count), 3)
    audit(home, instance, source_ids, [], CUSTOMER)

    with step(f"The schedule checked them all, and {len(amended)} amendments reached the customer"):
        pages |= {id_: act(id_, 10) for id_ in amended}
        (home.data / "checks.sqlite").unlink()  # makes every source due
        services.wait_for("the amendments", lambda: has_settled(instance, home, count + len(amended)), 3)
    audit(home, instance, source_ids, amended, CUSTOMER)

    with step("`sync`, with one more amendment"):
        amended.append(source_ids[1])
        pages[amended[-1]] = act(amended[-1], 10)
        run("sync")
    audit(home, instance, source_ids, amended, CUSTOMER)

    for (job, status), runs in sorted(Counter((r.job_name, r.status.name) for r in instance.get_runs()).items()):
        print(f"  {job}: {runs} {status}")
    postgres = os.environ["DAGSTER_POSTGRES_URL"]
    expect("Postgres knows the customer's key", rows_naming(postgres, partition_key(home, CUSTOMER)) > 0, True)
    expect("but not its id", rows_naming(postgres, CUSTOMER), 0)
    with step("`customer erase`"):
        run("customer", "erase", CUSTOMER, "--yes")
    expect("no row in Postgres names the customer", rows_naming(postgres, CUSTOMER), 0)
    named = [path for path in home.root.rglob("*") if path.is_file() and CUSTOMER.encode() in path.read_bytes()]
    expect("no file in the home does", named, [])
    expect("no command fell back to SQLite", list(home.data.glob("dagster/**/*.db")), [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sources", type=int, default=1000)
    count = max(2, parser.parse_args().sources)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # the services would inherit an ignored one
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    with tempfile.TemporaryDirectory(prefix="docuclear-cluster-") as folder, Services(Path(folder)) as services:
        demonstrate(services, count)
    print("Nothing was lost or doubled.")


if __name__ == "__main__":
    main()
