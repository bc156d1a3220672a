"""`demo`: the real pipeline over two editions of a fictional act and guidance page."""

import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import typer

from docuclear.customers.changes import read_changes
from docuclear.customers.folder import add_customer
from docuclear.errors import DocuClearError, InputError
from docuclear.home import Home
from docuclear.ledger.source import Source
from docuclear_dagster.cli.output import AsJson, console, print_json, print_table, say, styled
from docuclear_dagster.cli.sync import print_counts, run_sync
from docuclear_dagster.cli.timeline import print_timeline, read_timeline

_CUSTOMERS = {
    "parcel-bots": ("Parcel Bots Ltd (fictional)", ["ROBOT-LAW", "ROBOT-GUIDANCE"]),
    "town-council": ("Example Town Council (fictional)", ["ROBOT-GUIDANCE"]),
    "corner-bakery": ("Corner Bakery (fictional)", ["FOOD-LAW"]),
}
_SETTINGS = (
    "# The demo's publisher stops when the demo ends, so there is nothing to check.\ncheck_every_minutes = 1_000_000\n"
)


def demo(context: typer.Context, as_json: AsJson = False) -> None:
    """Watch a fictional act and guidance page change. Needs no network, and makes a home of its own."""
    from docuclear.demo.publisher import edition, publishing
    from docuclear.sources.registration import add_sources

    home = _new_home(context.obj)
    own_instance = os.environ.pop("DAGSTER_HOME", None)  # that instance belongs to another home

    def sync(announcement: str) -> None:
        if not as_json:
            console().print(styled(announcement, "bold"))
        report = run_sync(home)
        if report.errors:
            raise DocuClearError(f"the demo failed: {report.errors[0]}")
        if not as_json:
            print_counts(report)
            say("")

    pages = edition("first")
    with publishing(pages) as address:
        act = Source("robots-act", "ROBOT-LAW", "legislation", f"{address}/act.xml")
        add_sources(home, [act, Source("robots-guidance", "ROBOT-GUIDANCE", "guidance", f"{address}/guidance.html")])
        for org_id, (name, regimes) in _CUSTOMERS.items():
            add_customer(home, org_id, regimes, {"name": name})
        sync("1. A fictional act and its guidance are published. The first edition is the baseline.")
        pages |= {name: page.replace(b"\n", b"\n  ") for name, page in pages.items()}
        sync("2. The publisher serves the same words in different bytes.")
        pages |= edition("second")
        sync("3. The act is amended, and the guidance revised.")

    if as_json:
        reached = {org_id: len(read_changes(home, org_id)) for org_id in _CUSTOMERS}
        print_json({"home": str(home.root), "changes": read_timeline(home.root), "customers": reached})
        return
    print_timeline(read_timeline(home.root))
    _print_customers(home)
    program = "docuclear" if shutil.which("docuclear") else shlex.quote(sys.argv[0])
    say("To open this home in Dagster's UI (the demo's publisher has stopped, so a new check would fail):\n")
    say(f"  {'env -u DAGSTER_HOME ' if own_instance else ''}{program} --home {shlex.quote(str(home.root))} ui")


def _new_home(given: Path | None) -> Home:
    home = Home(given or tempfile.mkdtemp(prefix="docuclear-demo-"))
    if home.data.exists() or home.settings_path.exists() or any(home.customers_folder.glob("*/")):
        raise InputError(f"{home.root} holds data already: give the demo a new folder, or leave out --home")
    home.ensure().settings_path.write_text(_SETTINGS, encoding="utf-8")
    return home


def _print_customers(home: Home) -> None:
    console().print(styled("Whom it reaches (each customer's changes.table)", "bold cyan"))
    rows = []
    for org_id, (_, regimes) in _CUSTOMERS.items():
        units = dict.fromkeys(change["unit"] for change in read_changes(home, org_id))
        rows.append([org_id, ", ".join(regimes), "; ".join(units) or "nothing"])
    print_table(["Customer", "Follows", "What changed"], rows)
