"""`accept`: taking a held page as a source's next version, and reversing that."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from docuclear.base.errors import InputError
from docuclear.base.phrases import clipped, listed, short_title
from docuclear_app.cli.context import current_actor, open_home
from docuclear_app.cli.output import AsJson, print_json, say, warn

if TYPE_CHECKING:
    from docuclear.api.holds import HeldPage, RestoredVersion

_PASSAGES_SHOWN, _PASSAGE_LENGTH, _UNITS_SHOWN = 12, 300, 40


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
    from docuclear.api.holds import accept_held_page, preview_held_page, undo_accept

    home = open_home(context)
    if undo:
        restored = undo_accept(home, source_id, version=version, dry_run=dry_run, actor=current_actor())
        return print_json(restored, without=["title"]) if as_json else _print_restored(restored, dry_run)
    if version is not None:
        raise InputError("--version chooses which accept to reverse. Add --undo, or leave it out.")
    page = preview_held_page(home, source_id)
    if dry_run and as_json:
        found = {"title": page.title, "text": "\n".join(page.passages), "removed": page.removed, "notice": page.notice}
        return print_json({"sourceId": source_id, "sha256": page.sha256, **found})
    for line in _preview(page, in_full=dry_run):
        (warn if as_json else say)(line)
    if dry_run and page.notice:
        return say(f"It says '{page.notice}', so it looks like a sign-in, challenge or error page. Do not accept it.")
    if dry_run:
        return say(f"If that is right, run `docuclear accept {source_id}`.")
    asks = sys.stdin.isatty() and sys.stdout.isatty() and not (yes or as_json) and (force or not page.notice)
    if asks and not typer.confirm("Record this page as the next version?"):
        return say("Nothing was accepted.")
    accepted = accept_held_page(home, source_id, fingerprint=page.fingerprint, force=force, actor=current_actor())
    if as_json:
        return print_json(accepted)
    say(f"Accepted version {accepted.version} of {source_id}. Run `docuclear sync` to record its changes.")
    return say(f"If that was a mistake, `docuclear accept {source_id} --undo` reverses it.")


def _preview(page: "HeldPage", *, in_full: bool) -> list[str]:
    passages = page.passages
    if not in_full:
        more = (
            [f"… `docuclear accept {page.source_id} --dry-run` shows the rest."] if passages[_PASSAGES_SHOWN:] else []
        )
        passages = [*(clipped(passage, _PASSAGE_LENGTH) for passage in passages[:_PASSAGES_SHOWN]), *more]
    lines = [f"The held page, “{page.title}”, reads:", *(f"  {passage}" for passage in passages)]
    if page.change_counts is None:
        return [*lines, "It would be the first version."]
    counts = "{removed:,} removed, {changed:,} changed and {added:,} added".format_map(page.change_counts)
    removed = listed(page.removed, len(page.removed) if in_full else _UNITS_SHOWN) or "nothing"
    return [*lines, f"It would record {counts}.", f"Removed: {removed}."]


def _print_restored(restored: "RestoredVersion", dry_run: bool) -> None:
    numbers, title = restored.withdrawn, short_title(restored.title)
    what = f"version{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))} of {restored.source_id}"
    if dry_run:
        say(f"That would withdraw {what}, and put “{title}” in force again.")
    else:
        say(f"Withdrew {what}. “{title}” is in force again, as version {restored.version}.")
        say("Run `docuclear sync` to correct the timeline, reports and findings, and to tell those who were alerted.")
