"""`add`, `status` and `accept`."""

from pathlib import Path
from typing import Annotated

import typer

from docuclear.errors import InputError
from docuclear.home import Home
from docuclear.ledger.source import SOURCE_TYPES, checked_source
from docuclear.sources.status import source_statuses
from docuclear_dagster.cli.output import (
    AsJson,
    Ignore,
    Keep,
    counted,
    minute,
    print_json,
    print_table,
    say,
    selectors_from,
    styled,
    warn,
)

_STATUS_COLOURS = {"ingested": "green", "failed": "red"}


def add(
    context: typer.Context,
    address: Annotated[str | None, typer.Argument(metavar="URL_OR_PATH", help="Where it is published.")] = None,
    source_id: Annotated[str | None, typer.Option("--id", help="A name for it, such as ai-act.")] = None,
    regime: Annotated[str | None, typer.Option(help="What customers follow it under, such as EU-AI-ACT.")] = None,
    source_type: Annotated[str | None, typer.Option("--type", help=f"One of {', '.join(SOURCE_TYPES)}.")] = None,
    listing: Annotated[Path | None, typer.Option("--from", help="A CSV file of id,regime,type,url rows.")] = None,
    keep: Keep = None,
    ignore: Ignore = None,
    as_json: AsJson = False,
) -> None:
    """Watch a document, or a list of them. The first `add` creates the home."""
    from docuclear.sources.registration import add_sources, located
    from docuclear.sources.source_list import read_source_list

    home, selectors = Home(context.obj), selectors_from(keep, ignore)
    given = {"URL_OR_PATH": address, "--id": source_id, "--regime": regime, "--type": source_type}
    missing = [name for name, value in given.items() if value is None]
    if listing and len(missing) < len(given):
        raise InputError("--from takes every source from its file: leave out the address, --id, --regime and --type")
    if listing:
        sources = read_source_list(listing, home)
    elif address is None or source_id is None or regime is None or source_type is None:
        raise InputError(f"missing {', '.join(missing)}: run `docuclear add URL_OR_PATH --id ID --regime R --type T`")
    else:
        sources = [located(checked_source(source_id, regime, source_type, address), home, Path.cwd(), selectors)]
    added = add_sources(home, sources, skip_identical=listing is not None, selectors=selectors)
    watched = [history.source for history in home.ledger.read().sources.values()]
    first_ids = {(source.url, source.regime): source.id for source in reversed(watched)}
    for source in added:
        if (twin := first_ids[source.url, source.regime]) != source.id:
            warn(
                f"warning: {source.id} has the same address and regime as {twin}, so each change will be reported twice"
            )
    if as_json:
        print_json({"added": [source.id for source in added]})
    elif added:
        what = added[0].id if len(added) == 1 else counted(len(added), "source")
        say(f"Added {what}. Run `docuclear sync` to fetch {'it' if len(added) == 1 else 'them'}.")
    else:
        say("Every source in that file is watched already.")


def status(context: typer.Context, as_json: AsJson = False) -> None:
    """Show each source: its state, its version and when it was last checked."""
    statuses = source_statuses(Home.open(context.obj))
    if as_json:
        print_json(statuses)
        return
    if not statuses:
        say("No sources yet: add one with `docuclear add`.")
        return
    print_table(
        ["Source", "Regime", "Status", "Version", "Last checked (UTC)"],
        (
            [
                row.source_id,
                row.regime,
                styled(row.status, _STATUS_COLOURS.get(row.status, "yellow")),
                row.version,
                minute(row.last_checked_at),
            ]
            for row in statuses
        ),
    )
    for row in statuses:
        if row.error:
            retry = f" (attempt {row.attempts}; due again at {minute(row.retry_at)})" if row.retry_at else ""
            say(f"{row.source_id}: {row.error}{retry}")
        if row.unapplied_effects:
            say(f"{row.source_id}: the publisher lists {counted(row.unapplied_effects, 'effect')} not yet in the text")
        for warning in row.warnings:
            say(f"{row.source_id}: {warning}")


def accept(
    context: typer.Context,
    source_id: Annotated[str, typer.Argument(metavar="ID", help="A source whose latest page is held.")],
    as_json: AsJson = False,
) -> None:
    """Record a page that was held back as implausible, as the source's next version."""
    from docuclear.sources.checking import accept_held

    home = Home.open(context.obj)
    row = accept_held(home, source_id)
    home.sightings.admit(home.ledger)
    if as_json:
        print_json({"sourceId": source_id, "version": row.raw.version, "sha256": row.raw.sha256})
    else:
        say(f"Accepted version {row.raw.version} of {source_id}. Run `docuclear sync` to record its changes.")
