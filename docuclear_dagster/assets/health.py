"""Asset checks that say which sources are not being followed, so that no news can be trusted to mean no change."""

from collections.abc import Iterator

import dagster as dg

from docuclear.base.errors import DocuClearError
from docuclear.sources.management.status import source_statuses
from docuclear_dagster.assets.stage_checks import all_failed
from docuclear_dagster.resources.home import HomeResource

_CHECKS = {
    "failing": "No source's latest check or run has failed.",
    "blocked": "No publisher is refusing DocuClear.",
    "held": "No page is waiting for `docuclear accept`.",
    "overdue": "No source is more than one interval late for its check.",
}
_SHOWN = 50


# On the unpartitioned asset, as a check of a partitioned one costs an event for each source.
@dg.multi_asset_check(
    specs=[dg.AssetCheckSpec(f"no_source_{name}", asset="graph_version", description=d) for name, d in _CHECKS.items()],
)
def source_health(context: dg.AssetCheckExecutionContext, home: HomeResource) -> Iterator[dg.AssetCheckResult]:
    try:
        statuses = source_statuses(home.open())
    except (DocuClearError, OSError) as error:
        yield from all_failed(context, error)
        return
    for health in _CHECKS:
        found = [status for status in statuses if status.health == health]
        sources = {
            status.source_id: status.error or f"last checked {status.last_checked_at}" for status in found[:_SHOWN]
        }
        yield dg.AssetCheckResult(
            check_name=f"no_source_{health}", passed=not found, metadata={"count": len(found), "sources": sources}
        )
