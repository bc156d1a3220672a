"""`import`."""

import re
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from docuclear.base.errors import DocuClearError, InputError
from docuclear.home.folder import Home
from docuclear_app.cli.output import AsJson, SourceId, counted, finish, print_json, say, warn


@dataclass
class ImportReport:
    versions: list[dict[str, Any]] = field(default_factory=list)
    changes: int = 0
    errors: list[str] = field(default_factory=list)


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
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE", help="Saved versions of it.")] = None,
    dates: Annotated[
        list[str] | None, typer.Option("--at", metavar="DATE...", help="One for each file. Default: the publisher's.")
    ] = None,
    history: Annotated[bool, typer.Option("--history", help="Fetch an act's earlier versions instead.")] = False,
    accept: Annotated[bool, typer.Option("--accept", help="Take a version that a check would hold.")] = False,
    as_json: AsJson = False,
) -> None:
    """Record saved versions of a source. Use it for history from before it was watched, or if scripts are blocked."""
    if bool(files) == history or (history and dates):
        raise InputError("give saved files, with their dates, or else --history")
    home = Home.open(context.obj)
    report = run_import(home, source_id, files, dates or [], accept=accept)
    if as_json:
        print_json({"sourceId": source_id, "versions": report.versions, "changes": report.changes})
    finish_import(source_id, report, as_json)


def run_import(
    home: Home, source_id: str, files: list[Path] | None, dates: list[str], *, accept: bool = False
) -> ImportReport:
    """With no files, the publisher's own earlier versions. What was loaded before a failure is kept."""
    from docuclear.operations.pipeline.backlog import sources_behind
    from docuclear.operations.pipeline.presence import at_work
    from docuclear.sources.earlier_versions import check_has_history, load_earlier_versions
    from docuclear.sources.importing import import_versions
    from docuclear_app.cli.progress import SyncProgress

    report = ImportReport()
    with at_work(home, "sync"), closing(SyncProgress()) as progress:
        if files:
            report.versions = [file._asdict() for file in import_versions(home, source_id, files, dates, accept=accept)]
        else:
            check_has_history(home.ledger.read().history(source_id).source.url)
            try:
                for loaded in load_earlier_versions(home, source_id, accept=accept):
                    if isinstance(loaded, str):
                        warn(f"warning: {loaded}")
                    else:
                        report.versions.insert(0, loaded._asdict())
            except DocuClearError as error:
                report.errors.append(f"{error}. `docuclear import {source_id} --history` goes on from here")
        if home.ledger.read().history(source_id).versions and source_id in sources_behind(home):
            from docuclear_dagster.runner import run_backlog

            run_backlog(home, progress, only_source=source_id)
    report.changes = sum(found.metadata.get("new_changes", 0) for at, found in progress.results if at == "timeline")
    report.errors += [f"{result.id}: {result.error}" for _, result in progress.results if result.error]
    return report


def finish_import(source_id: str, report: ImportReport, as_json: bool) -> None:
    if not as_json:
        for file in report.versions:
            number = file["version"]
            outcome = "the same as what was recorded then" if number is None else f"version {number}"
            say(
                f"{file['at']:%Y-%m-%d} {file['file']}: {outcome}"
                + ", before the first watched" * (number is not None and number < 1)
            )
        where = f" Read them with `docuclear timeline {source_id}`." if report.changes else ""
        say(f"{counted(report.changes, 'change')} recorded.{where}")
    finish(report.errors)
