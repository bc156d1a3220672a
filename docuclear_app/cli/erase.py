"""`customer erase`."""

from typing import Annotated

import typer

from docuclear.base.errors import InputError
from docuclear_app.cli.context import current_actor, open_home, orchestrator
from docuclear_app.cli.output import (
    AsJson,
    OrgId,
    counted,
    finish,
    print_json,
    say,
)
from docuclear_app.cli.unfinished import finish_erasures


def erase(
    context: typer.Context,
    org_id: OrgId,
    yes: Annotated[bool, typer.Option("--yes", help="Do it. It cannot be undone.")] = False,
    as_json: AsJson = False,
) -> None:
    """Erase a customer for good. Its folder, its backups and all that Dagster knows of it are removed."""
    from docuclear.api.erasure import erase_customer, plan_erasure

    plan = plan_erasure(home := open_home(context), org_id)
    finish_erasures(home, at_once=True, except_for=org_id if yes else None)
    if not yes:
        places = ", ".join(plan.backup_locations)
        raise InputError(f"This erases {org_id}'s folder, and its backups in {places}, for good. Add --yes to do it.")
    erased = erase_customer(home, org_id, orchestrator(), actor=current_actor())
    if as_json:
        print_json(erased)
    else:
        parts = f"{counted(erased.backups, 'backup')} and {counted(erased.dagster_records, 'record')} in Dagster"
        say(f"Erased {'part of ' * bool(erased.problems)}{org_id}: {'its folder, ' * erased.folder}{parts}.")
    finish(erased.problems)
