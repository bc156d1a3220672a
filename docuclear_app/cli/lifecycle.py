"""`pause`, `resume`, `retire` and `repoint`: what is watched, and where."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docuclear_app.cli.context import current_actor, open_home
from docuclear_app.cli.output import AsJson, SourceId, counted, print_json, print_warnings, say

if TYPE_CHECKING:
    from docuclear.api.lifecycle import WatchStateChange

SourceIds = Annotated[list[str], typer.Argument(metavar="SOURCE...", help="Sources' ids.")]
Entries = Annotated[bool, typer.Option("--entries", help="With a listing, all that it has discovered too.")]
Note = Annotated[str | None, typer.Option(metavar="TEXT", help="Why, for the decision log.")]
_WORDS = {
    "paused": ("paused", "Nothing is fetched until `docuclear resume`."),
    "retired": ("retired", "The history and the findings stay, and `docuclear resume` undoes this."),
    "watched": ("resumed", "Run `docuclear sync` to see what has changed meanwhile."),
}


def pause(
    context: typer.Context,
    source_ids: SourceIds,
    entries: Entries = False,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Stop checking sources for a while."""
    from docuclear.api.lifecycle import pause_sources

    change = pause_sources(open_home(context), source_ids, with_entries=entries, note=note, actor=current_actor())
    _print_change(change, source_ids, "paused", as_json)


def resume(
    context: typer.Context,
    source_ids: SourceIds,
    entries: Entries = False,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Watch paused or retired sources again."""
    from docuclear.api.lifecycle import resume_sources

    change = resume_sources(open_home(context), source_ids, with_entries=entries, note=note, actor=current_actor())
    _print_change(change, source_ids, "watched", as_json)


def retire(
    context: typer.Context,
    source_ids: SourceIds,
    entries: Entries = False,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Stop watching sources for good. It is no repeal: their history and last text stay."""
    from docuclear.api.lifecycle import retire_sources

    change = retire_sources(open_home(context), source_ids, with_entries=entries, note=note, actor=current_actor())
    _print_change(change, source_ids, "retired", as_json)


def repoint(
    context: typer.Context,
    source_id: SourceId,
    address: Annotated[str, typer.Argument(metavar="URL_OR_PATH", help="An address, a CELEX number or a file.")],
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Give a source a new address. It keeps its id and its history."""
    from docuclear.api.lifecycle import repoint_source

    home = open_home(context)
    move = repoint_source(home, source_id, address, relative_to=Path.cwd(), note=note, actor=current_actor())
    print_warnings(move.warnings)
    if as_json:
        print_json({"sourceId": source_id, "from": move.old_url, "to": move.new_url})
    elif not move.changed:
        say(f"{source_id} is at {move.new_url} already.")
    else:
        edited = f", in {move.tracker_file}" if move.tracker_file else ""
        then = "Run `docuclear sync` to check it." if move.state == "watched" else f"It is still {move.state}."
        say(f"Moved {source_id} from {move.old_url} to {move.new_url}{edited}. {then}")


def _print_change(change: "WatchStateChange", named: list[str], state: str, as_json: bool) -> None:
    changed, (done, then) = change.source_ids, _WORDS[state]
    print_warnings(change.warnings)
    if as_json:
        print_json({done: changed})
    elif changed:
        say(f"{done.capitalize()} {changed[0] if len(changed) == 1 else counted(len(changed), 'source')}. {then}")
    else:
        say(f"Nothing changed: {', '.join(named)} {'is' if len(named) == 1 else 'are'} {state} already.")
