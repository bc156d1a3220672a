"""`accept`: taking a held page as a source's next version, and taking that back."""

import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from docuclear.base.errors import InputError
from docuclear.base.phrases import clipped, listed, short_title
from docuclear.home.folder import Home
from docuclear_app.cli.output import AsJson, print_json, say, warn

if TYPE_CHECKING:
    from docuclear.sources.holds import Hold

_LINES_SHOWN, _LINE_LENGTH, _UNITS_NAMED = 12, 300, 40


def accept(
    context: typer.Context,
    source_id: Annotated[str, typer.Argument(metavar="SOURCE", help="A source whose latest page is held.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and change nothing.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask, even on a terminal.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Take even what looks like a sign-in or error page.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Reverse an accept: bring back the last good text.")] = False,
    version: Annotated[
        int | None, typer.Option(metavar="N", help="With --undo, the accepted version. Default: the latest.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a held page and take it as a source's next version. --undo reverses that."""
    from docuclear.sources.holds import accept_held, required_hold

    home = Home.open(context.obj)
    if undo:
        return _undo(home, source_id, version, dry_run, as_json)
    if version is not None:
        raise InputError("--version chooses which accept to reverse: add --undo")
    hold = required_hold(home, source_id)
    if dry_run and as_json:
        found = {"title": hold.document.title, "text": "\n".join(_lines(hold)), "removed": hold.removed}
        return print_json({"sourceId": source_id, "sha256": hold.sha256, **found, "notice": hold.wall})
    for line in _preview(source_id, hold, is_whole=dry_run):
        (warn if as_json else say)(line)
    if dry_run:
        wall = f"It says {hold.wall!r}: a sign-in, challenge or error page is not to be accepted."
        return say(wall if hold.wall else f"If that is right, run `docuclear accept {source_id}`.")
    asks = sys.stdin.isatty() and sys.stdout.isatty() and not (yes or as_json) and (force or not hold.wall)
    if asks and not typer.confirm("Record this page as the next version?"):
        return say("Nothing was accepted.")
    row = accept_held(home, source_id, shown=hold, force=force)
    home.sightings.admit(home.ledger)
    if as_json:
        return print_json({"sourceId": source_id, "version": row.raw.version, "sha256": row.raw.sha256})
    say(f"Accepted version {row.raw.version} of {source_id}. Run `docuclear sync` to record its changes.")
    return say(f"If that was a mistake, `docuclear accept {source_id} --undo` reverses it.")


def _preview(source_id: str, hold: "Hold", *, is_whole: bool) -> list[str]:
    lines, tally = _lines(hold), Counter(change.change for change in hold.changes)
    if not is_whole:
        more = [f"… `docuclear accept {source_id} --dry-run` shows the rest."] if lines[_LINES_SHOWN:] else []
        lines = [*(clipped(line, _LINE_LENGTH) for line in lines[:_LINES_SHOWN]), *more]
    shown = [f"The held page, “{hold.document.title}”, reads:", *(f"  {line}" for line in lines)]
    if hold.previous is None:
        return [*shown, "It would be the first version."]
    counts = f"{tally['removed']:,} removed, {tally['changed']:,} changed and {tally['added']:,} added"
    removed = listed(hold.removed, len(hold.removed) if is_whole else _UNITS_NAMED) or "nothing"
    return [*shown, f"It would record {counts}.", f"Removed: {removed}."]


def _lines(hold: "Hold") -> list[str]:
    from docuclear.documents.fields import as_text

    records = hold.document.reading.records if hold.document.reading else {}
    values = ([f"{name}: {as_text(value)}" for name, value in fields.items()] for fields in records.values())
    passages = (filter(None, (each.label, each.heading, each.text)) for each in hold.document.in_force)
    return [line for line in (*map(" ".join, passages), *map("; ".join, values)) if line]


def _undo(home: Home, source_id: str, version: int | None, dry_run: bool, as_json: bool) -> None:
    from docuclear.sources.withdrawal import withdraw_accepted

    withdrawn, rows = withdraw_accepted(home, source_id, version, dry_run=dry_run)
    raw = rows[-1].raw
    if as_json:
        print_json({"sourceId": source_id, "version": raw.version, "sha256": raw.sha256, "withdrawn": withdrawn})
        return
    what = f"version{'s' * (len(withdrawn) > 1)} {', '.join(map(str, withdrawn))} of {source_id}"
    if dry_run:
        say(f"That would withdraw {what}, and put “{short_title(raw.title)}” in force again.")
    else:
        say(f"Withdrew {what}. “{short_title(raw.title)}” is in force again, as version {raw.version}.")
        say("Run `docuclear sync` to mend the timeline, reports and findings, and to tell whoever was told.")
