"""`doctor`."""

from typing import TYPE_CHECKING, Annotated

import typer

from docuclear.base.errors import InputError
from docuclear.home.folder import Home
from docuclear_app.cli.output import AsJson, counted, print_json, say, warn
from docuclear_app.cli.stage_output import CATCH_UP, problem_lines

if TYPE_CHECKING:
    from docuclear.operations.doctor.examination import Diagnosis

_Repair = Annotated[bool, typer.Option("--repair/--check", help="Rebuild what can be derived, or only look.")]
_WriteOff = Annotated[
    bool, typer.Option("--write-off", help="Log that the customers whose folders are lost are gone for good.")
]


def doctor(
    context: typer.Context, repair: _Repair = True, write_off: _WriteOff = False, as_json: AsJson = False
) -> None:
    """Check the stored data and the stages, and rebuild what can be derived."""
    from docuclear.operations.doctor.examination import examine, open_for_examination
    from docuclear.operations.doctor.losses import write_off_lost_customers
    from docuclear.operations.doctor.stages import failed_stages
    from docuclear.operations.pipeline.stage_health import stage_problems

    if write_off and not repair:
        raise InputError("--write-off adds to the decision log, so it cannot go with --check")
    home = open_for_examination(Home(context.obj))
    if write_off:
        warn(f"Wrote off {counted(write_off_lost_customers(home), 'lost customer')}.")
    faults = examine(home, repair=repair) + _dagster_faults(home, repair)
    problems = stage_problems(home)
    faults += failed_stages(problems)
    behind = list(problem_lines([problem for problem in problems if not problem.is_failed]))
    remaining = sum(not fault.repaired for fault in faults)
    if as_json:
        print_json(faults)
    elif not faults:
        say("No faults: the ledger, archive, timeline, graph, decision log and customers' chains agree.")
    else:
        for fault in faults:
            say(f"{fault.file} {fault.problem}")
            say(f"  {'Repaired' if fault.repaired else 'To mend it'}: {fault.fix}")
        say(f"{counted(len(faults), 'fault')}: {len(faults) - remaining:,} repaired, {remaining:,} left.")
    for line in [*behind, f"Work that waits is no fault. To catch up, {CATCH_UP}."] if behind else []:
        (warn if as_json else say)(line)
    if remaining:
        raise typer.Exit(1)


def _dagster_faults(home: Home, repair: bool) -> list["Diagnosis"]:
    from docuclear.operations.doctor.examination import Diagnosis
    from docuclear_dagster.instance import mend_instance
    from docuclear_dagster.instance_damage import instance_faults

    faults = instance_faults(home, thorough=True)
    repaired = bool(faults) and repair and mend_instance(home, thorough=True)
    fix = "set aside, as it holds no history of the law" if repaired else "run `docuclear doctor`, which sets it aside"
    files = (str(f.path.relative_to(home.root) if f.path.is_relative_to(home.root) else f.path) for f in faults)
    return [
        Diagnosis("dagster", file, f"is of no use: {f.problem}", fix, repaired)
        for file, f in zip(files, faults, strict=True)
    ]
