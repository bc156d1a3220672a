"""Finishing the erasures that were cut short, before a command does its own work."""

from typing import TYPE_CHECKING

from docuclear_app.cli.context import current_actor, orchestrator
from docuclear_app.cli.output import print_warnings, warn

if TYPE_CHECKING:
    from docuclear.api.homes import Home


def finish_erasures(home: "Home", *, at_once: bool, except_for: str | None = None) -> None:
    from docuclear.api import erasure

    resumed = erasure.finish_erasures(
        home, orchestrator(), at_once=at_once, except_for=except_for, actor=current_actor()
    )
    for org_id in resumed.org_ids:
        warn(f"Finishing the erasure of {org_id}.")
    print_warnings(resumed.warnings)
