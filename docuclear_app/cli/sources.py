"""`add` and `init`."""

from pathlib import Path
from typing import Annotated

import typer

from docuclear.base.errors import InputError
from docuclear_app.cli.context import current_actor, named_home
from docuclear_app.cli.importing import fetch_history, finish_import
from docuclear_app.cli.output import (
    AsJson,
    Ignore,
    Keep,
    counted,
    print_json,
    print_table,
    print_warnings,
    say,
    selectors_from,
)


def add(
    context: typer.Context,
    address: Annotated[
        str | None, typer.Argument(metavar="URL_OR_PATH", help="An address, a CELEX number or a file.")
    ] = None,
    source_id: Annotated[str | None, typer.Option("--id", metavar="ID", help="A name for it, such as ai-act.")] = None,
    regime: Annotated[
        str | None,
        typer.Option("--regime", metavar="REGIME", help="What customers follow it under, such as EU-AI-ACT."),
    ] = None,
    source_type: Annotated[
        str | None,
        typer.Option("--type", metavar="TYPE", help="One of legislation, guidance, case-law, enforcement-notice."),
    ] = None,
    source_list: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="A CSV, TSV or xlsx list: id, regime, type, url.")
    ] = None,
    keep: Keep = None,
    ignore: Ignore = None,
    every: Annotated[
        float | None, typer.Option(metavar="MINUTES", min=0.01, max=1e6, help="How often to check it.")
    ] = None,
    pinned: Annotated[bool, typer.Option("--pin", help="Keep an EU act at this text, not its newest.")] = False,
    history: Annotated[bool, typer.Option("--history", help="Fetch the act's earlier versions now.")] = False,
    discover: Annotated[
        bool, typer.Option("--discover", help="It is a sitemap, feed or index: watch each entry.")
    ] = False,
    match: Annotated[str | None, typer.Option(metavar="REGEX", help="With --discover, only these addresses.")] = None,
    as_json: AsJson = False,
) -> None:
    """Watch a document, or a list of them. The first `add` creates the home."""
    from docuclear.api.sources import SourceSettings, add_source, add_source_list

    home, actor, selectors = named_home(context), current_actor(), selectors_from(keep, ignore)
    settings = SourceSettings(selectors.keep, selectors.ignore, every, pinned, discover, match)
    given = {"URL_OR_PATH": address, "--id": source_id, "--regime": regime, "--type": source_type}
    missing = [name for name, value in given.items() if value is None]
    if source_list and len(missing) < len(given):
        raise InputError("--from takes every source from its file. Leave out the address, --id, --regime and --type.")
    if source_list:
        added = add_source_list(home, source_list, settings=settings, needs_history=history, actor=actor)
    elif address is None or source_id is None or regime is None or source_type is None:
        raise InputError(
            f"The command is missing {', '.join(missing)}. Run `docuclear add URL_OR_PATH --id ID --regime R --type T`."
        )
    else:
        added = add_source(
            home,
            address,
            source_id=source_id,
            regime=regime,
            source_type=source_type,
            settings=settings,
            relative_to=Path.cwd(),
            needs_history=history,
            actor=actor,
        )
    print_warnings(added.warnings)
    if as_json:
        print_json({"added": added.ids})
    elif len(added.ids) == 1:
        say(f"Added {added.ids[0]}. Run `docuclear sync` to fetch it.")
    elif added.ids:
        say(f"Added {counted(len(added.ids), 'source')}. Run `docuclear sync` to fetch them.")
    else:
        say("Every source in that file has been added already.")
    for added_id in added.ids if history else ():
        finish_import(fetch_history(home, added_id), as_json)


def init(
    context: typer.Context,
    starter: Annotated[bool, typer.Option("--starter", help="Watch the law of the shipped regimes.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make a home, the folder that holds the data. It fetches nothing."""
    from docuclear.api.sources import create_home

    home = named_home(context)
    added = create_home(home, starter=starter, actor=current_actor())
    if as_json:
        print_json({"home": str(home.root), "added": added.ids})
        return
    if added.sources:
        print_table(["Source", "Regime", "Address"], ([s.source_id, s.regime, s.url] for s in added.sources))
    then = "Run `docuclear sync` to fetch these sources." if added.sources else "`docuclear add` adds a source."
    say(f"{home.root} is a DocuClear home. {then}")
