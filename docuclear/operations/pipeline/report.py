"""The `report` stage."""

from pathlib import Path

from docuclear.base.errors import describe_error
from docuclear.home.folder import Home
from docuclear.operations.pipeline.customer_health import mark_customer_reports
from docuclear.operations.pipeline.failures import record_outcome, shared_cause
from docuclear.operations.pipeline.stage_health import delays_of, problems_to_report
from docuclear.publishing.site.build import BuiltSite, build_site, mark_out_of_date


def update_report(home: Home, *, thorough: bool = False) -> BuiltSite:
    """Brings the home's own report up to date. One with `problems` was written, but is a failure of the stage."""
    problems = problems_to_report(home)
    try:
        mark_customer_reports(home, problems)
        built = build_site(home, delays=delays_of(problems), thorough=thorough)
    except Exception as error:
        record_outcome(home, "report", cause := describe_error(error))
        mark_out_of_date(home, shared_cause(home, cause))
        raise
    causes = (f"Source {source_id} is not shown in full. {problem}" for source_id, problem in built.problems.items())
    record_outcome(home, "report", next(causes, None))
    return built


def write_report(home: Home, out: Path | None) -> BuiltSite:
    """Checks every file. A failure to write a copy to another folder is not recorded as a failure of the stage."""
    if out is None or out.expanduser().resolve() == (home.root / "report").resolve():
        return update_report(home, thorough=True)
    return build_site(home, out, delays_of(problems_to_report(home)))
