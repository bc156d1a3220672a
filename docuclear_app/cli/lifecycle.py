"""`pause`, `resume`, `retire` and `repoint`: what is watched, and where."""

from pathlib import Path
from typing import Annotated

import typer

from docuclear.home.folder import Home
from docuclear.home.ledger.standing import State
from docuclear_app.cli.output import AsJson, SourceId, counted, print_json, say, warn
from docuclear_app.cli.sources import warn_of_addresses

SourceIds = Annotated[list[str], typer.Argument(metavar="SOURCE", help="Sources' ids.")]
Entries = Annotated[bool, typer.Option("--entries", help="With a listing, all that it has discovered too.")]
Note = Annotated[str | None, typer.Option(metavar="TEXT", help="Why, for the decision log.")]
_WORDS = {
    "paused": ("paused", "Nothing is fetched until `docuclear resume`."),
    "retired": ("retired", "The history and the findings stay, and `docuclear resume` undoes this."),
    "watched": ("resumed", "Run `docuclear sync` to see what has changed meanwhile."),
}


def pause(
    context: typer.Context, source_ids: SourceIds, entries: Entries = False, note: Note = None, as_json: AsJson = False
) -> None:
    """Stop checking sources for a while."""
    _set_state(Home.open(context.obj), source_ids, "paused", entries, note, as_json)


def resume(
    context: typer.Context, source_ids: SourceIds, entries: Entries = False, note: Note = None, as_json: AsJson = False
) -> None:
    """Watch paused or retired sources again."""
    _set_state(Home.open(context.obj), source_ids, "watched", entries, note, as_json)


def retire(
    context: typer.Context, source_ids: SourceIds, entries: Entries = False, note: Note = None, as_json: AsJson = False
) -> None:
    """Stop watching sources for good. It is no repeal: their history and last text stay."""
    _set_state(Home.open(context.obj), source_ids, "retired", entries, note, as_json)


def repoint(
    context: typer.Context,
    source_id: SourceId,
    address: Annotated[str, typer.Argument(metavar="URL_OR_PATH", help="An address, a CELEX number or a file.")],
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Give a source a new address. It keeps its id and its history."""
    from docuclear.sources.lifecycle import repoint_source

    home = Home.open(context.obj)
    move, is_moved = repoint_source(home, source_id, address, Path.cwd(), note)
    history = home.ledger.read().history(source_id)
    warn_of_addresses(home, [history.source])
    if as_json:
        print_json({"sourceId": source_id, "from": move.former, "to": move.to})
    elif not is_moved:
        say(f"{source_id} is at {move.to} already.")
    else:
        edited = f", in {move.tracker_file}" if move.tracker_file else ""
        then = "Run `docuclear sync` to check it." if history.is_watched else f"It is still {history.standing.state}."
        say(f"Moved {source_id} from {move.former} to {move.to}{edited}. {then}")


def _set_state(home: Home, source_ids: list[str], state: State, entries: bool, note: str | None, as_json: bool) -> None:
    from docuclear.sources.lifecycle import entries_left, set_state

    moved, (done, then) = set_state(home, source_ids, state, note, with_entries=entries), _WORDS[state]
    if left := entries_left(home, source_ids, state):
        warn(f"warning: this leaves out {counted(left, 'discovered source')}: to take those too, add --entries")
    if as_json:
        print_json({done: moved})
    elif moved:
        say(f"{done.capitalize()} {moved[0] if len(moved) == 1 else counted(len(moved), 'source')}. {then}")
    else:
        say(f"Nothing changed: {', '.join(source_ids)} {'is' if len(source_ids) == 1 else 'are'} {state} already.")
