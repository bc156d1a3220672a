"""`customer report`: a customer's own report."""

import typer

from docuclear.base.errors import InputError
from docuclear.customers.store import open_store
from docuclear.home.folder import Home
from docuclear.operations.pipeline.customer_health import mark_customer_reports
from docuclear.publishing.customer_report.writer import Reporter
from docuclear_app.cli.output import AsJson, OrgId, print_json, say
from docuclear_app.cli.stage_output import warn_if_held_up


def report(context: typer.Context, org_id: OrgId, as_json: AsJson = False) -> None:
    """Write a customer's report afresh. It is one HTML file in the customer's folder."""
    home = Home.open(context.obj)
    with open_store(home) as store:
        path = Reporter(home).write(store.open(org_id))
    if path is None:
        raise InputError(f"{org_id} has not been assessed: run `docuclear customer assess {org_id}`")
    mark_customer_reports(home, warn_if_held_up(home, org_id), [org_id])
    if as_json:
        print_json({"orgId": org_id, "path": str(path)})
    else:
        say(f"Open {path}")
