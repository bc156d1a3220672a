"""`customer …`."""

from pathlib import Path
from typing import Annotated

import typer

from docuclear.customers.folder import add_customer
from docuclear.home import Home
from docuclear.names import regime_key
from docuclear_dagster.cli.output import AsJson, print_json, say, warn


def add(
    context: typer.Context,
    org_id: Annotated[str, typer.Argument(metavar="ORG", help="A name for it, such as acme.")],
    regimes: Annotated[list[str], typer.Option("--regime", help="A regime that it follows. Repeat it for more.")],
    more_regimes: Annotated[list[str] | None, typer.Argument(metavar="[R]...", help="More regimes.")] = None,
    profile: Annotated[Path | None, typer.Option(help="A YAML or JSON file of facts about it.")] = None,
    as_json: AsJson = False,
) -> None:
    """Add a customer. Changes in the regimes that it follows reach its folder."""
    from docuclear.customers.facts import read_facts

    home = Home(context.obj)
    added = add_customer(home, org_id, [*regimes, *(more_regimes or [])], read_facts(profile) if profile else None)
    watched = {regime_key(h.source.regime): h.source.regime for h in home.ledger.read().sources.values()}
    for regime in added.regimes:
        if watched and regime_key(regime) not in watched:
            warn(f"warning: no source is in the regime {regime} yet; there are {', '.join(sorted(watched.values()))}")
    if as_json:
        print_json({"orgId": org_id, "regimes": added.regimes})
    else:
        say(f"Added {org_id}, following {', '.join(added.regimes)}. Run `docuclear sync` to fill its folder.")
