"""`customer systems`: a customer's AI systems and processing activities."""

from typing import Annotated

import typer

from docuclear_app.cli.context import current_actor, open_home
from docuclear_app.cli.output import AsJson, OrgId, print_json, print_table, print_warnings, say
from docuclear_app.cli.profiles import print_update


def systems(
    context: typer.Context,
    org_id: OrgId,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Remove this system. Its history stays. Repeat it for more.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List a customer's AI systems and processing activities, or remove one. `customer set --system` adds one."""
    from docuclear.api.systems import list_systems, remove_systems

    home = open_home(context)
    if remove:
        print_update(remove_systems(home, org_id, remove, actor=current_actor()), as_json)
        return
    listed = list_systems(home, org_id)
    print_warnings(listed.warnings)
    if as_json:
        print_json(listed.systems)
    elif listed.systems:
        counted = "gap", "unknown", "not_yet_applicable"
        rows = (
            [each.system, each.name, ", ".join(each.regimes), *map((each.outcomes or {}).get, counted)]
            for each in listed.systems
        )
        print_table(["System", "Name", "Assessed under", "Gaps", "Unknown", "To come"], rows)
    else:
        say(f"{org_id} names no system, so it is assessed as one.")
        say(f"Add one with `docuclear customer set {org_id} --system ID FACT=VALUE`.")
