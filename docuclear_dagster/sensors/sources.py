"""The sensor that admits new versions to the ledger and asks for their runs."""

import dagster as dg

from docuclear.clock import now
from docuclear.home import Home
from docuclear.pipeline.backlog import sources_behind
from docuclear.pipeline.presence import anyone_at_work
from docuclear.sources.trackers import FieldTrackers
from docuclear_dagster.assets.partitions import SOURCES, batch_config
from docuclear_dagster.assets.sources import ingest
from docuclear_dagster.jobs import ingest_job
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.sensors.batches import next_batches
from docuclear_dagster.sensors.guards import TICK_SECONDS, is_left_to_a_command, partition_states, run_key
from docuclear_dagster.sensors.runs import config_of, has_workers, share_of_runs, unfinished_runs

_KEYED_RUNS_AT_A_TIME = 2  # an outage must not queue a run for every source


@dg.sensor(job=ingest_job, minimum_interval_seconds=TICK_SECONDS, default_status=dg.DefaultSensorStatus.RUNNING)
def source_changes(context: dg.SensorEvaluationContext, home: HomeResource) -> list[dg.RunRequest] | dg.SkipReason:
    """Where a check saw a new hash, tombstones the source's row and appends a `pending` one. Runs what is behind."""
    if not home.exists():
        return dg.SkipReason("There is no home here yet: `docuclear add` makes one.")
    opened = home.open()
    FieldTrackers(opened).register()
    for row in opened.sightings.admit(opened.ledger):
        context.log.info("%s: version %s has the hash %s", row.source.id, row.raw.version, row.raw.hash)
    under_way, room = _batches_and_room(context.instance, opened)  # before the ledger, which a run may yet advance
    if room <= 0:
        return dg.SkipReason("Sources are being ingested.")

    book, ledger_stamp = opened.ledger.read(), opened.ledger.stamp()
    trackers = FieldTrackers(opened)
    for problem in (*(line.message for line in book.bad_lines), *trackers.refused().values()):
        context.log.warning("%s", problem)
    states = partition_states(context.instance, "graph", SOURCES, list(book.sources))
    # Partition colours are a view of the ledger: a source that has recovered goes green, a failing one red.
    wrongly_not_green = [
        source_id
        for source_id, history in book.sources.items()
        if history.status == "ingested"
        and history.failures.keys() <= {"check"}
        and states[source_id] in (None, "FAILED")
    ]
    wrongly_not_red = [
        source_id
        for source_id, history in book.sources.items()
        if history.failed and states[source_id] in (None, "MATERIALIZED") and not trackers.is_stopped(source_id)
    ]
    if batches := next_batches(book, [*sources_behind(opened, due_by=now()), *wrongly_not_green], under_way, room):
        return [dg.RunRequest(run_key(ids, ledger_stamp), run_config=batch_config(ingest, ids)) for ids in batches]
    if under_way:
        return dg.SkipReason("Sources are being ingested.")
    # Only a run with a partition key can turn that partition red.
    keyed = wrongly_not_red[:_KEYED_RUNS_AT_A_TIME]
    requests = [dg.RunRequest(run_key(source_id, ledger_stamp), partition_key=source_id) for source_id in keyed]
    return requests or dg.SkipReason("Every source is up to date.")


def _batches_and_room(instance: dg.DagsterInstance, home: Home) -> tuple[list[list[str]], int]:
    """The batches under way, and how many may join them."""
    if is_left_to_a_command(home):
        return [], 0
    # The locks do not say whose they are, so a killed run keeps its batch until the runs beside it have ended.
    runs = unfinished_runs(instance, ingest_job.name, lambda _: anyone_at_work(home, ingest_job.name))
    batches = [config_of(run, ingest.op.name, "ids") for run in runs]
    if not all(batches) or (not batches and anyone_at_work(home, ingest_job.name)):
        return [], 0  # a keyed run, a backfill, or a run of another instance: its sources are not known
    return batches, (share_of_runs(instance) if has_workers(instance) else 1) - len(batches)
