"""`customer report`: a customer's own report."""

import typer

from docuclear_app.cli.context import current_actor, open_home
from docuclear_app.cli.finding_output import print_health_warnings
from docuclear_app.cli.output import (
    AsJson,
    OrgId,
    print_json,
    say,
)


def report(context: typer.Context, org_id: OrgId, as_json: AsJson = False) -> None:
    """Write a customer's report afresh. It is one HTML file in the customer's folder."""
    from docuclear.api.findings import write_customer_report

    written = write_customer_report(open_home(context), org_id, actor=current_actor())
    print_health_warnings(written.warnings, written.blocked_by)
    if as_json:
        print_json(written, without=["warnings", "blocked_by"])
    else:
        say(f"Open {written.path}")
