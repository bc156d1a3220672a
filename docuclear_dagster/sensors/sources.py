"""The sensor that admits new versions to the ledger and asks for their runs."""

import dagster as dg

from docuclear.clock import now
from docuclear.pipeline.backlog import sources_behind
from docuclear.sources.trackers import Trackers
from docuclear_dagster.assets.partitions import BATCH_SIZE, SOURCES, batch_config
from docuclear_dagster.assets.sources import ingest
from docuclear_dagster.jobs import ingest_job
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.sensors.guards import TICK_SECONDS, is_under_way, partition_states, run_key

_KEYED_RUNS_AT_A_TIME = 2  # an outage must not queue a run for every source


@dg.sensor(job=ingest_job, minimum_interval_seconds=TICK_SECONDS, default_status=dg.DefaultSensorStatus.RUNNING)
def source_changes(context: dg.SensorEvaluationContext, home: HomeResource) -> list[dg.RunRequest] | dg.SkipReason:
    """Where a check saw a new hash, tombstones the source's row and appends a `pending` one. Runs what is behind."""
    if not home.exists():
        return dg.SkipReason("There is no home here yet: `docuclear add` makes one.")
    opened = home.open()
    Trackers(opened).register()
    for row in opened.sightings.admit(opened.ledger):
        context.log.info("%s: version %s has the hash %s", row.source.id, row.raw.version, row.raw.hash)
    if is_under_way(context.instance, opened, ingest_job.name):
        return dg.SkipReason("Sources are being ingested.")

    book, ledger_stamp = opened.ledger.read(), opened.ledger.stamp()
    trackers = Trackers(opened)
    for problem in (*(line.message for line in book.bad_lines), *trackers.refused().values()):
        context.log.warning("%s", problem)
    states = partition_states(context.instance, "graph", SOURCES, list(book.sources))
    # Partition colours are a view of the ledger: a source that has recovered goes green, a failing one red.
    wrongly_not_green = [
        source_id
        for source_id, history in book.sources.items()
        if history.status == "ingested" and states[source_id] in (None, "FAILED")
    ]
    wrongly_not_red = [
        source_id
        for source_id, history in book.sources.items()
        if history.failures and states[source_id] in (None, "MATERIALIZED") and not trackers.is_stopped(source_id)
    ]
    if batch := list(dict.fromkeys([*sources_behind(opened, due_by=now()), *wrongly_not_green]))[:BATCH_SIZE]:
        return [dg.RunRequest(run_key(batch, ledger_stamp), run_config=batch_config(ingest, batch))]
    # Only a run with a partition key can turn that partition red.
    keyed = wrongly_not_red[:_KEYED_RUNS_AT_A_TIME]
    requests = [dg.RunRequest(run_key(source_id, ledger_stamp), partition_key=source_id) for source_id in keyed]
    return requests or dg.SkipReason("Every source is up to date.")
