"""`add` and `init`."""

from pathlib import Path
from typing import Annotated

import typer

from docuclear.base.errors import InputError
from docuclear.base.names import regime_key
from docuclear.home.folder import Home
from docuclear.home.ledger.source import SOURCE_TYPES, Source, checked_source
from docuclear.home.settings import SourceSettings
from docuclear_app.cli.importing import finish_import, run_import
from docuclear_app.cli.output import (
    AsJson,
    Ignore,
    Keep,
    counted,
    print_json,
    print_table,
    say,
    selectors_from,
    warn,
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
        str | None, typer.Option("--type", metavar="TYPE", help=f"One of {', '.join(SOURCE_TYPES)}.")
    ] = None,
    listing: Annotated[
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
    from docuclear.sources.earlier_versions import check_has_history
    from docuclear.sources.registration import add_sources, located
    from docuclear.sources.source_list import read_source_list

    home, selectors = Home(context.obj), selectors_from(keep, ignore)
    given = {"URL_OR_PATH": address, "--id": source_id, "--regime": regime, "--type": source_type}
    missing = [name for name, value in given.items() if value is None]
    if listing and len(missing) < len(given):
        raise InputError("--from takes every source from its file: leave out the address, --id, --regime and --type")
    listed_at = None
    if listing:
        sources, listed_at, warnings = read_source_list(listing, home, selectors, is_listing=discover)
        for warning in warnings:
            warn(f"warning: {warning}")
    elif address is None or source_id is None or regime is None or source_type is None:
        raise InputError(f"missing {', '.join(missing)}: run `docuclear add URL_OR_PATH --id ID --regime R --type T`")
    else:
        typed = checked_source(source_id, regime, source_type, address)
        sources = [located(typed, home, Path.cwd(), selectors, is_listing=discover)]
    if match and not discover:
        raise InputError("--match chooses among a listing's entries: add --discover")
    for source in sources if history else ():
        check_has_history(source.url)
    settings = SourceSettings(selectors.keep, selectors.ignore, every, pinned, discover, match)
    added = add_sources(home, sources, listed_at=listed_at, settings=settings)
    warn_of_addresses(home, added)
    _warn_of_standing(home, sources)
    if as_json:
        print_json({"added": [source.id for source in added]})
    elif added:
        what = added[0].id if len(added) == 1 else counted(len(added), "source")
        say(f"Added {what}. Run `docuclear sync` to fetch {'it' if len(added) == 1 else 'them'}.")
    else:
        say("Every source in that file has been added already.")
    for source in added if history else ():
        finish_import(source.id, run_import(home, source.id, None, []), as_json)


def warn_of_addresses(home: Home, sources: list[Source]) -> None:
    from docuclear.sources.publishers.addresses import is_case_law

    if any(is_case_law(source.url) for source in sources):
        warn("warning: bulk computational use of Find Case Law needs a free licence from The National Archives")
    new_ids = {source.id for source in sources}
    watched = [history.source for history in home.ledger.read().sources.values() if history.is_watched]
    first_ids: dict[tuple[str, str], str] = {}
    for source in sorted(watched, key=lambda source: source.id in new_ids):
        twin = first_ids.setdefault((source.address, regime_key(source.regime)), source.id)
        if twin != source.id and source.id in new_ids:
            warn(
                f"warning: {source.id} has the same address and regime as {twin}, so each change will be reported twice"
            )


def _warn_of_standing(home: Home, listed: list[Source]) -> None:
    """A list never undoes a decision."""
    snapshot = home.ledger.read()
    for source in listed:
        history = snapshot.history(source.id)
        if not history.is_watched:
            warn(
                f"warning: {source.id} stays {history.standing.state}: `docuclear resume {source.id}` watches it again"
            )
        if history.source.address != source.address:
            warn(f"warning: {source.id} stays at {history.source.url}, where it was re-pointed")


def init(
    context: typer.Context,
    starter: Annotated[bool, typer.Option("--starter", help="Watch the law of the four shipped regimes.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make a home, the folder that holds the data. It fetches nothing."""
    from docuclear.sources.starter import add_starter_sources

    home = Home(context.obj).ensure()
    added = add_starter_sources(home) if starter else []
    if as_json:
        print_json({"home": str(home.root), "added": [source.id for source in added]})
        return
    if added:
        print_table(["Source", "Regime", "Address"], ([source.id, source.regime, source.url] for source in added))
    say(
        f"{home.root} is a DocuClear home. "
        + ("Run `docuclear sync` to fetch these sources." if added else "`docuclear add` adds a source.")
    )
