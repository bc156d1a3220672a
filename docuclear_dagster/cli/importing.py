"""`import`."""

import re
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from docuclear.home import Home
from docuclear_dagster.cli.output import AsJson, SourceId, counted, print_json, say, warn


class ImportCommand(TyperCommand):
    """Reads `--at D1 D2` as `--at D1 --at D2`. An option takes one value, and D2 would pass for a file."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelt_out: list[str] = []
        for argument in args:
            is_date = re.match(r"\d{4}-\d", argument) and not Path(argument).exists()
            spelt_out += ["--at", argument] if is_date and spelt_out[-2:-1] == ["--at"] else [argument]
        return super().parse_args(ctx, spelt_out)


def import_files(
    context: typer.Context,
    source_id: SourceId,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Saved versions of it.")],
    dates: Annotated[
        list[str] | None, typer.Option("--at", metavar="DATE...", help="One for each file. Default: the publisher's.")
    ] = None,
    accept: Annotated[bool, typer.Option("--accept", help="Take a version that a check would hold.")] = False,
    as_json: AsJson = False,
) -> None:
    """Record saved versions of a source: history from before it was watched, or a page that blocks scripts."""
    from docuclear.pipeline.backlog import sources_behind
    from docuclear.pipeline.presence import at_work
    from docuclear.sources.importing import import_versions
    from docuclear_dagster.cli.progress import SyncProgress

    home = Home.open(context.obj)
    with at_work(home, "sync"), closing(SyncProgress()) as progress:
        imported = import_versions(home, source_id, files, dates or [], accept=accept)
        if source_id in sources_behind(home):
            from docuclear_dagster.runner import run_backlog

            run_backlog(home, progress, only_source=source_id)
    changes = sum(result.metadata.get("new_changes", 0) for stage, result in progress.results if stage == "timeline")
    if as_json:
        versions = [{"file": str(file.file), "at": file.at, "version": file.version} for file in imported]
        print_json({"sourceId": source_id, "versions": versions, "changes": changes})
    else:
        for file in imported:
            outcome = "the same as what was recorded then" if file.version is None else f"version {file.version}"
            outcome += ", before the first that was watched" * (file.version is not None and file.version < 1)
            say(f"{file.at:%Y-%m-%d} {file.file}: {outcome}")
        say(
            f"{counted(changes, 'change')} recorded."
            + f" Read them with `docuclear timeline {source_id}`." * bool(changes)
        )
    for result in (failed := [result for _, result in progress.results if result.error]):
        warn(f"failed: {result.id}: {result.error}")
    if failed:
        raise typer.Exit(1)
