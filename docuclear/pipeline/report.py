"""The `report` stage."""

from docuclear.home import Home
from docuclear.pipeline.failures import note_outcome, recording_failure
from docuclear.site.build import Built, build_site


def update_report(home: Home) -> Built:
    """Brings the home's own report up to date. One with `problems` was written, but is a failure of the stage."""
    with recording_failure(home, "report"):
        built = build_site(home)
    causes = (f"{source_id} is not shown in full: {problem}" for source_id, problem in built.problems.items())
    note_outcome(home, "report", next(causes, None))
    return built
