"""The sensor that has the draft graph promoted."""

import dagster as dg

from docuclear.clock import now
from docuclear.graph.versions import wanted_members
from docuclear.pipeline.backlog import graph_is_behind, sources_behind
from docuclear.rules.pack_files import rules_digest
from docuclear_dagster.jobs import promote_job
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.sensors.guards import TICK_SECONDS, is_under_way, run_key


@dg.sensor(job=promote_job, minimum_interval_seconds=TICK_SECONDS, default_status=dg.DefaultSensorStatus.RUNNING)
def graph_behind(context: dg.SensorEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Asks for a promotion when the current graph lacks a loaded version, an edit to a pack, or a review."""
    if not home.exists() or not graph_is_behind(opened := home.open()):
        return dg.SkipReason("The graph is up to date.")
    if not wanted_members(opened.ledger.read(), None) and sources_behind(opened, due_by=now()):
        return dg.SkipReason("The graph waits for its first source.")
    if is_under_way(context.instance, opened, promote_job.name):
        return dg.SkipReason("The graph is being promoted.")
    return dg.RunRequest(run_key(opened.ledger.stamp(), rules_digest(opened)))
