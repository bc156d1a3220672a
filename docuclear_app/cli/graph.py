"""`obligations` and `impact`: the commands that read the graph."""

from typing import Annotated

import typer

from docuclear.home.folder import Home
from docuclear_app.cli.output import (
    AsJson,
    SourceId,
    counted,
    print_indented,
    print_json,
    print_table,
    say,
    styled,
    warn,
)


def obligations(
    context: typer.Context,
    actor: Annotated[
        str | None, typer.Option("--actor", metavar="ACTOR", help="Whose they are, such as deployer.")
    ] = None,
    source_id: Annotated[
        str | None, typer.Option("--source", metavar="SOURCE", help="Only those in this source.")
    ] = None,
    modality: Annotated[str | None, typer.Option(metavar="VERB", help="Only must, 'must not', may or should.")] = None,
    as_json: AsJson = False,
) -> None:
    """List what an actor must, must not, may or should do."""
    from docuclear.law.graph.reader import Graph
    from docuclear.sources.status import source_statuses

    graph = Graph(context.obj)
    for status in source_statuses(Home.open(context.obj)):
        for warning in status.warnings if source_id in (None, status.source_id) else ():
            warn(f"warning: {status.source_id}: {warning}")
    rows = graph.obligations(actor, source_id=source_id, modality=modality).to_dicts()
    if as_json:
        print_json(rows)
        return
    for row in rows:
        who = row["actor"] or "(no actor named)"
        print_indented(styled(f"{row['source_id']} {row['citation']}: {who} {row['modality']}", "bold"), 0)
        details = [*(f"Condition: {c}" for c in row["conditions"]), *(f"Exception: {e}" for e in row["exceptions"])]
        print_indented(styled(row["action"], ""), 2)
        for detail in details + ([f"Deadline: {row['deadline']}"] if row["deadline"] else []):
            print_indented(styled(detail, "dim"), 2)
        say("")
    say(f"{counted(len(rows), 'obligation')}, found by rules. Read the provision before you rely on one.")


def impact(
    context: typer.Context,
    source_id: SourceId,
    citation: Annotated[
        str, typer.Argument(metavar="CITATION", help="A provision, such as 'Article 6(1)' or 'section 3'.")
    ],
    depth: Annotated[
        int, typer.Option(min=1, max=10, metavar="N", help="How many references away to look, up to 10.")
    ] = 2,
    as_json: AsJson = False,
) -> None:
    """Show what depends on a provision, in any source."""
    from docuclear.law.graph.reader import Graph

    found = Graph(context.obj).impact(source_id, citation, depth=depth)
    if as_json:
        print_json(found.to_dicts())
        return
    direct = found.filter(depth=1)
    say(f"{counted(direct.height, 'provision')} with a direct dependence on {source_id} {citation}.")
    if direct.height:
        columns = direct.select("source_id", "citation", "relation", "text")
        print_table(["Source", "Provision", "How", "Words"], columns.iter_rows())
    for (steps, source), rows in found.filter(found["depth"] > 1).group_by("depth", "source_id", maintain_order=True):
        print_indented(styled(f"{steps} steps away, in {source} ({rows.height}):", "bold"), 0)
        print_indented(styled("; ".join(rows["citation"]), ""), 2)
