"""`alerts list`, `alerts send`, `alerts test` and `customer alerts`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from docuclear.base.clock import now
from docuclear.base.errors import InputError
from docuclear.customers.layout import existing_folder
from docuclear.home.folder import Home
from docuclear.operations.pipeline.alerts import update_alerts
from docuclear.publishing.alerts.customer import Customer, add_route, remove_route
from docuclear.publishing.alerts.dispatch import Receipt, audiences
from docuclear.publishing.alerts.routes import RouteStatus, route_statuses, send_tests
from docuclear.publishing.alerts.team import Team
from docuclear_app.cli.output import AsJson, OrgId, counted, finish, minute, print_json, print_table, say


def list_alerts(context: typer.Context, as_json: AsJson = False) -> None:
    """List every route, with what is waiting for it and why it last failed."""
    team, customers, damaged = audiences(Home.open(context.obj), at := now())
    statuses = [status for each in (team, *customers) if each for status in route_statuses(each, at)]
    _show(statuses, "Add one to docuclear.toml under [alerts.NAME], or with `docuclear customer alerts`.", as_json)
    finish(damaged)


def send(context: typer.Context, as_json: AsJson = False) -> None:
    """Bring the feeds up to date and send what is waiting, with no check of the sources."""
    _report(update_alerts(Home.open(context.obj)), as_json)


def test(
    context: typer.Context,
    route: Annotated[str | None, typer.Argument(metavar="ROUTE", help="One route's name. Default: all.")] = None,
    customer: Annotated[str | None, typer.Option(metavar="ORG", help="This customer's routes, not the team's.")] = None,
    as_json: AsJson = False,
) -> None:
    """Send a test message."""
    home = Home.open(context.obj)
    _report(send_tests(Team(home, now()) if customer is None else _customer(home, customer), route), as_json)


def customer_alerts(
    context: typer.Context,
    org_id: OrgId,
    add: Annotated[
        str | None, typer.Option(metavar="URL", help="Add an Apprise URL, with ${VARIABLE} in place of any secret.")
    ] = None,
    name: Annotated[str | None, typer.Option(metavar="ROUTE", help="The name of the route that --add makes.")] = None,
    remove: Annotated[str | None, typer.Option(metavar="ROUTE", help="Remove the route of this name.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show, add or remove a customer's alert routes."""
    home = Home.open(context.obj)
    if add is not None and remove is not None:
        raise InputError("give --add or --remove, not both. To change an address, give --add with the route's --name")
    if name is not None and add is None:
        raise InputError("--name names a new route: give its address with --add")
    if add is not None:
        add_route(home, org_id, add, name)
    if remove is not None:
        remove_route(home, org_id, remove)
    customer = _customer(home, org_id)
    _show(route_statuses(customer, now()), "Add one with --add URL.", as_json)
    if not as_json and customer.feed.exists():
        say(f"Its feed is {customer.feed}")


def _customer(home: Home, org_id: str) -> Customer:
    existing_folder(home, org_id)
    return Customer(home, org_id)


def _show(statuses: Sequence[RouteStatus], how_to_add: str, as_json: bool) -> None:
    if as_json:
        print_json(statuses)
    elif statuses:
        print_table(("For", "Route", "To", "Last sent", "State"), map(_row, statuses))
    else:
        say(f"There is no route. {how_to_add}")


def _row(status: RouteStatus) -> tuple[str, ...]:
    state = [f"{count:,} {how}" for count, how in ((status.waiting, "waiting"), (status.held, "held")) if count]
    if status.error:
        state.append(f"failed {counted(status.attempts, 'time')}: {status.error}")
    whom = status.org_id or f"the team ({', '.join(status.regimes) or 'all regimes'})"
    return whom, status.route, status.url, minute(status.sent_at), "; ".join([*state, *status.warnings]) or "ok"


def _report(receipts: Sequence[Receipt], as_json: bool) -> None:
    failed = [receipt for receipt in receipts if receipt.error]
    if as_json:
        print_json({"sent": len(receipts) - len(failed), "failed": len(failed)})
    else:
        say(f"Sent {counted(len(receipts) - len(failed), 'message')}." if receipts else "There is nothing to send.")
    finish(failed)
