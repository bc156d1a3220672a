"""`show`."""

from typing import Annotated, Any

import msgspec
import typer

from docuclear.documents.document import GROUPINGS, Document, Provision
from docuclear.documents.reading_order import caption, in_reading_order
from docuclear.home.folder import Home
from docuclear.law.graph.versions import GraphVersions
from docuclear.law.timeline.dating import By
from docuclear_app.cli.output import (
    AsJson,
    DatedBy,
    SourceId,
    counted,
    print_indented,
    print_json,
    print_table,
    say,
    styled,
)
from docuclear_app.cli.timeline import print_fields

_INSTRUMENTS_SHOWN = 5


def show(
    context: typer.Context,
    source_id: SourceId,
    citation: Annotated[
        str | None, typer.Argument(metavar="CITATION", help="Such as 'Article 6(1)'. Default: the contents.")
    ] = None,
    when: Annotated[str | None, typer.Option("--as-of", metavar="DATE", help="As it read on this date.")] = None,
    by: DatedBy = "observed",
    as_json: AsJson = False,
) -> None:
    """Show a provision or a source's contents, now or on a past date. Today's text comes with its references."""
    from docuclear.law.graph.reader import Graph

    home = Home.open(context.obj)
    newest = home.ledger.read().sources.get(source_id)
    if when or (newest and newest.newest and newest.newest.raw.schema_version):
        _show_edition(home, source_id, citation, when or "9999-01-01", by, as_json)
        return
    graph = Graph(context.obj)
    rows, references = graph.provisions(source_id, citation).to_dicts(), graph.references_from(source_id, citation)
    member = GraphVersions(home.graph_folder).get(graph.version).member(source_id)
    document = home.archive.get_record(member.document, Document)
    unresolved = references["target_source_id"].null_count()
    if as_json:
        found = {"provisions": rows, "references": references.to_dicts(), "unresolved_references": unresolved}
        print_json(_facts(source_id, document, member.version, member.sha256) | found)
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


def _show_edition(home: Home, source_id: str, citation: str | None, when: str, by: By, as_json: bool) -> None:
    from docuclear.operations.pipeline.editions import cited_in, edition_on

    row, document = edition_on(home, source_id, when, by)
    provisions, records = cited_in(row, document, citation)
    if as_json:
        found = {"records": records} if document.reading else {"provisions": provisions}
        print_json(_facts(source_id, document, row.raw.version, row.raw.sha256) | {"seen_at": row.scraped_at} | found)
        return
    _print_facts(document, row.raw.version)
    for key, fields in records.items():
        print_indented(styled(key, "bold"), 0)
        print_fields(fields, 2)
    (_print_wording if citation else _print_contents)(provisions)


def _facts(source_id: str, document: Document, version: int, sha256: str) -> dict[str, Any]:
    names = "title", "format", "effective_on", "amended_by", "unapplied_effects"
    return {
        "sourceId": source_id,
        **{name: getattr(document, name) for name in names},
        "version": version,
        "sha256": sha256,
    }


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
