"""`show`, `obligations` and `impact`: the commands that read the graph."""

from typing import Annotated, Any

import msgspec
import typer

from docuclear.document import GROUPINGS, Document, Provision
from docuclear.graph.versions import GraphVersions
from docuclear.home import Home
from docuclear.reports.reading_order import caption, in_reading_order
from docuclear_dagster.cli.output import AsJson, counted, print_indented, print_json, print_table, say, styled, warn

SourceId = Annotated[str, typer.Argument(metavar="SOURCE", help="A source's id.")]
_CITATION_HELP = "A provision, such as 'Article 6(1)' or 'section 3'."
_INSTRUMENTS_SHOWN = 5


def show(
    context: typer.Context,
    source_id: SourceId,
    citation: Annotated[str | None, typer.Argument(help=f"{_CITATION_HELP} Without it, the contents.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a provision as it now reads and what it refers to, or a source's contents."""
    from docuclear.graph.reader import Graph

    home, graph = Home.open(context.obj), Graph(context.obj)
    rows, references = graph.provisions(source_id, citation).to_dicts(), graph.references_from(source_id, citation)
    member = GraphVersions(home.graph_folder).get(graph.version).member(source_id)
    document = home.archive.get_record(member.document, Document)
    unresolved = references["target_source_id"].null_count()
    if as_json:
        facts = {name: getattr(document, name) for name in ("title", "format", "effective_on", "amended_by")}
        facts |= {"unapplied_effects": document.unapplied_effects, "version": member.version, "sha256": member.sha256}
        found = {"provisions": rows, "references": references.to_dicts(), "unresolved_references": unresolved}
        print_json({"sourceId": source_id, **facts, **found})
        return
    _print_facts(document, member.version)
    provisions = msgspec.convert(rows, list[Provision])
    if citation:
        _print_wording(provisions)
        if references.height:
            print_table(["In", "Refers to", "Of"], dict.fromkeys(map(_reference_cells, references.to_dicts())))
    else:
        _print_contents(provisions)
    say(f"{counted(references.height, 'reference')}, {unresolved:,} unresolved.")


def obligations(
    context: typer.Context,
    actor: Annotated[str | None, typer.Option(help="Whose they are, such as deployer.")] = None,
    source_id: Annotated[str | None, typer.Option("--source", help="Only those in this source.")] = None,
    modality: Annotated[str | None, typer.Option(help="Only must, 'must not', may or should.")] = None,
    as_json: AsJson = False,
) -> None:
    """List what an actor must, must not, may or should do."""
    from docuclear.graph.reader import Graph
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
    citation: Annotated[str, typer.Argument(help=_CITATION_HELP)],
    depth: Annotated[int, typer.Option(min=1, max=10, help="How many references away to look.")] = 2,
    as_json: AsJson = False,
) -> None:
    """Show what depends on a provision, in its own act and in every other source."""
    from docuclear.graph.reader import Graph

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


def _print_facts(document: Document, version: int) -> None:
    print_indented(styled(document.title, "bold"), 0)
    facts = [f"Version {version}" + (f", text dated {document.effective_on}" if document.effective_on else "")]
    if len(document.amended_by) > _INSTRUMENTS_SHOWN:
        facts.append(f"Amended by {len(document.amended_by)} instruments")
    elif document.amended_by:
        facts.append(f"Amended by {'; '.join(document.amended_by)}")
    if document.unapplied_effects:
        facts.append(f"{counted(document.unapplied_effects, 'effect')} not yet applied by the publisher")
    if "consolidated" in document.format:
        facts.append("A consolidated text has no legal effect")
    print_indented(styled(". ".join(facts) + ".", "dim"), 0)
    say("")


def _print_wording(provisions: list[Provision]) -> None:
    for provision, depth, opens, text in in_reading_order(provisions):
        line = styled(caption(provision) + " " if opens else "", "")
        line.stylize("bold")
        print_indented(line + styled("(repealed)" if provision.repealed else text, ""), 2 * depth)
    say("")


def _print_contents(provisions: list[Provision]) -> None:
    recitals = sum(provision.kind == "recital" for provision in provisions)
    if recitals:
        say(counted(recitals, "recital"))
    for provision, depth, opens, _ in in_reading_order(provisions):
        is_grouping = provision.kind in GROUPINGS
        if opens and provision.kind != "recital" and (is_grouping or provision.unit == provision.citation):
            name = provision.citation if provision.kind == "paragraph" else caption(provision)
            print_indented(styled(name + " (repealed)" * provision.repealed, "bold" if is_grouping else ""), 2 * depth)
    say("")


def _reference_cells(row: dict[str, Any]) -> tuple[str, str, str]:
    return row["citation"], row["target"], row["target_source_id"] or f"{row['act'] or 'this text'} (unresolved)"
