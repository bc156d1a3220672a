"""`doctor`."""

from typing import Annotated

import typer

from docuclear.home import Home
from docuclear_dagster.cli.output import AsJson, counted, print_json, say

_Repair = Annotated[bool, typer.Option("--repair/--check", help="Rebuild what can be derived, or only look.")]


def doctor(context: typer.Context, repair: _Repair = True, as_json: AsJson = False) -> None:
    """Check the ledger, archive, timeline, graph and chains against each other, and rebuild what can be derived."""
    from docuclear.doctor.examination import examine, open_for_examination

    findings = examine(open_for_examination(Home(context.obj)), repair=repair)
    remaining = sum(not finding.repaired for finding in findings)
    if as_json:
        print_json(findings)
    elif not findings:
        say("No faults: the ledger, archive, timeline, graph, decision log and customers' chains agree.")
    else:
        for finding in findings:
            say(f"{finding.file} {finding.problem}")
            say(f"  {'Repaired' if finding.repaired else 'To mend it'}: {finding.fix}")
        say(f"{counted(len(findings), 'fault')}: {len(findings) - remaining:,} repaired, {remaining:,} left.")
    if remaining:
        raise typer.Exit(1)
