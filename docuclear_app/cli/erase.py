"""`customer erase`."""

from typing import Annotated

import typer

from docuclear.base.errors import InputError
from docuclear.base.names import checked_id, did_you_mean
from docuclear.home.folder import Home
from docuclear.operations.pipeline.presence import at_work
from docuclear_app.cli.output import AsJson, OrgId, counted, finish, print_json, say
from docuclear_dagster.instance import existing_instances


def erase(
    context: typer.Context,
    org_id: OrgId,
    yes: Annotated[bool, typer.Option("--yes", help="Do it. It cannot be undone.")] = False,
    as_json: AsJson = False,
) -> None:
    """Erase a customer for good. Its folder, its backups and all that Dagster knows of it are removed."""
    from docuclear.customers.erasure import unfinished_erasures
    from docuclear.customers.layout import customer_ids
    from docuclear.operations.backups.erasure import addresses_to_clear, erase_customer
    from docuclear_app.cli.unfinished import finish_erasures
    from docuclear_dagster.resources.backups import open_repository

    home = Home.open(context.obj)
    checked_id(org_id, "customer")
    was_begun = org_id in unfinished_erasures(home)
    finish_erasures(home, at_once=True, except_for=org_id if yes else None)
    if not yes:
        places = ", ".join(address.location for address in addresses_to_clear(home))
        raise InputError(f"this erases {org_id}'s folder, and its backups in {places}, for good: add --yes to do it")
    with at_work(home, "erase"):  # the sensors rest meanwhile
        erased = erase_customer(home, org_id, open_repository, forget_in_dagster)
    records = erased.records
    if not (was_begun or erased.folder or erased.backups or records or erased.problems):
        hint = did_you_mean(org_id, customer_ids(home)) or ": it was erased already, or never added"
        raise InputError(f"there is nothing of a customer {org_id!r} to erase{hint}")
    problems = [f"{problem}. Then run `docuclear doctor`, which finishes the erasure" for problem in erased.problems]
    if as_json:
        counts = {"folder": erased.folder, "backups": erased.backups, "dagster_records": records}
        print_json({"orgId": org_id, **counts, "problems": problems})
    else:
        parts = f"{counted(erased.backups, 'backup')} and {counted(records, 'record')} in Dagster"
        say(f"Erased {'part of ' * bool(problems)}{org_id}: {'its folder, ' * erased.folder}{parts}.")
    finish(problems)


def forget_in_dagster(home: Home, org_id: str) -> int:
    if not (folders := existing_instances(home)):
        return 0
    from docuclear_dagster.erasure.instance import forget_customer

    return sum(forget_customer(home, folder, org_id) for folder in folders)
