"""`demo`: the real pipeline over two editions of a fictional act and guidance page."""

import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import typer

from docuclear.base.errors import DocuClearError, InputError
from docuclear.base.files import write_atomically
from docuclear.home.folder import Home
from docuclear_app.cli.context import current_actor
from docuclear_app.cli.finding_output import print_run
from docuclear_app.cli.output import AsJson, console, print_json, print_table, say, styled
from docuclear_app.cli.sync import print_counts, run_sync
from docuclear_app.cli.timeline import print_timeline

_SOURCES = (
    ("act.xml", "robots-act", "ROBOT-LAW", "legislation"),
    ("guidance.html", "robots-guidance", "ROBOT-GUIDANCE", "guidance"),
)
_TRACKER = """url: {address}/fees.json
title: Registration fees (fictional)
regime: ROBOT-FEES
fields:
  fee: {{select: $.per_robot, type: number, material: {{delta: 5}}}}
"""
_SETTINGS = (
    "# The demo's publisher stops when the demo ends, so there is nothing to check.\ncheck_every_minutes = 1_000_000\n"
)


def demo(context: typer.Context, as_json: AsJson = False) -> None:
    """Watch a fictional act being amended. It needs no network, and makes a home of its own."""
    from docuclear.api.report import build_report
    from docuclear.api.sources import add_source
    from docuclear.api.timeline import list_changes
    from docuclear.customers.changes import read_changes
    from docuclear_app.demo.customers import CUSTOMERS, add_customers
    from docuclear_app.demo.publisher import edition, publishing

    home, actor = _new_home(context.obj), current_actor()
    had_dagster_home = os.environ.pop("DAGSTER_HOME", None)  # that instance belongs to another home

    def sync(announcement: str) -> None:
        if not as_json:
            console().print(styled(announcement, "bold"))
        report = run_sync(home)
        if report.errors:
            raise DocuClearError(f"The demo failed. {report.errors[0]}")
        if not as_json:
            print_counts(report)
            say("")

    pages = edition("first")
    with publishing(pages) as address:
        for page, source_id, regime, source_type in _SOURCES:
            url = f"{address}/{page}"
            add_source(home, url, source_id=source_id, regime=regime, source_type=source_type, actor=actor)
        write_atomically(home.trackers_folder / "robots-fees.yaml", _TRACKER.format(address=address).encode())
        add_customers(home)
        sync("1. A fictional act, its guidance and a fee are published. The first edition is the baseline.")
        pages |= {name: page.replace(b"\n", b"\n  ") for name, page in pages.items()}
        sync("2. The publisher serves the same words in different bytes.")
        pages |= edition("second")
        sync("3. The act is amended, the guidance revised, and the fee raised.")

    timeline = sorted(list_changes(home), key=lambda change: (change.tracker_id, change.seq))
    changes = {org_id: read_changes(home, org_id) for org_id in CUSTOMERS}
    report_page = Path(build_report(home, actor=actor).path)
    if as_json:
        reached = {org_id: len(reaching) for org_id, reaching in changes.items()}
        print_json({"home": str(home.root), "changes": timeline, "customers": reached, "report": str(report_page)})
        return
    print_timeline(timeline)
    _print_customers(home, changes)
    program = "docuclear" if shutil.which("docuclear") else shlex.quote(sys.argv[0])
    command = f"{'env -u DAGSTER_HOME ' if had_dagster_home else ''}{program} --home {shlex.quote(str(home.root))}"
    say("To trace a finding to its bytes, read the flagged rules, or open Dagster's UI")
    say("(the demo's publisher has stopped, so a new check would fail):\n")
    for arguments in ("customer explain parcel-bots robots-report-injuries", "rules review --regime ROBOT-LAW", "ui"):
        say(f"  {command} {arguments}")
    say(f"\nTo read the changes as a lawyer would, open the report in a browser:\n\n  {report_page.as_uri()}")


def _new_home(given: Path | None) -> Home:
    home = Home(given or tempfile.mkdtemp(prefix="docuclear-demo-"))
    if (
        home.exists
        or home.data.exists()
        or home.settings_path.exists()
        or home.has_customers
        or home.rules_folder.exists()
    ):
        raise InputError(f"{home.root} holds data already. Give the demo a new folder, or leave out --home.")
    write_atomically(home.ensure().settings_path, _SETTINGS.encode())
    return home


def _print_customers(home: Home, changes: dict[str, list[dict[str, Any]]]) -> None:
    from docuclear.customers.findings import latest_assessment
    from docuclear.customers.store import read_folder

    console().print(styled("Whom it reaches", "bold cyan"))
    rows = []
    for org_id, reaching in changes.items():
        touched = sorted({touch["ruleId"] for change in reaching for touch in change["findings"]})
        rows.append([org_id, "; ".join(dict.fromkeys(change["unit"] for change in reaching)), ", ".join(touched)])
    print_table(["Customer", "What changed", "Findings that it touches"], rows)
    for org_id in changes:
        if (latest := latest_assessment(read_folder(home, org_id))) and latest.result.changed:
            print_run(org_id, latest)
            say("")
