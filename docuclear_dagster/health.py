"""The job and sensor that keep the asset checks on the sources' health current."""

import dagster as dg

from docuclear.ledger.archive import sha256
from docuclear.sources.status import source_statuses
from docuclear_dagster.assets.health import source_health
from docuclear_dagster.resources.home import HomeResource

_UNWELL = "failing", "blocked", "held", "overdue"
health_job = dg.define_asset_job("check_health", dg.AssetSelection.checks(source_health))


@dg.sensor(job=health_job, minimum_interval_seconds=60, default_status=dg.DefaultSensorStatus.RUNNING)
def health_changes(context: dg.SensorEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Runs the asset checks when a source becomes, or stops being, failing, blocked, held or overdue."""
    if not home.exists():
        return dg.SkipReason("There is no home here yet.")
    unwell = [(s.source_id, s.health) for s in source_statuses(home.open()) if s.health in _UNWELL]
    if (state := sha256(repr(unwell).encode())) == context.cursor:
        return dg.SkipReason("No source's health has moved.")
    context.update_cursor(state)
    return dg.RunRequest()
