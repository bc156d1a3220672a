"""`customer report`: a customer's own report."""

import typer

from docuclear.customers.report.writer import Reporter
from docuclear.customers.store import open_store
from docuclear.errors import InputError
from docuclear.home import Home
from docuclear.pipeline.backlog import customers_behind, graph_is_behind
from docuclear_dagster.cli.output import AsJson, OrgId, print_json, say, warn


def report(context: typer.Context, org_id: OrgId, as_json: AsJson = False) -> None:
    """Write a customer's report afresh. It is one HTML file in the customer's folder."""
    home = Home.open(context.obj)
    with open_store(home) as store:
        path = Reporter(home).write(store.open(org_id))
    if path is None:
        raise InputError(f"{org_id} has not been assessed: run `docuclear customer assess {org_id}`")
    if graph_is_behind(home) or org_id in customers_behind(home):
        warn(f"warning: {org_id} may be out of date: run `docuclear customer assess {org_id}`")
    if as_json:
        print_json({"orgId": org_id, "path": str(path)})
    else:
        say(f"Open {path}")
