"""`obligations` and `impact`: the commands that read the graph."""

from itertools import groupby
from typing import Annotated

import typer

from docuclear_app.cli.context import open_home
from docuclear_app.cli.output import (
    AsJson,
    SourceId,
    counted,
    print_indented,
    print_json,
    print_table,
    print_warnings,
    say,
    styled,
)

_ACTOR_BASES = {
    "assignment": "{} assigns this duty",
    "definition": "from the definitions in {}",
    "right": "{} gives a right against this actor",
    "national law": "{} has Member States impose this duty",
    "reference": "the sentence refers to {}",
    "lead-in": "from the opening words of {}",
    "context": "from the wording of {}",
    "wording": "the sentence implies it",
}


def obligations(
    context: typer.Context,
    party: Annotated[
        str | None, typer.Option("--actor", metavar="ACTOR", help="Whose they are, such as deployer.")
    ] = None,
    source_id: Annotated[
        str | None, typer.Option("--source", metavar="SOURCE", help="Only those in this source.")
    ] = None,
    modality: Annotated[str | None, typer.Option(metavar="VERB", help="Only must, 'must not', may or should.")] = None,
    as_json: AsJson = False,
) -> None:
    """List what an actor must, must not, may or should do."""
    from docuclear.api.graph import list_obligations

    found = list_obligations(open_home(context), party=party, source_id=source_id, modality=modality)
    print_warnings(found.warnings)
    if as_json:
        print_json(found.obligations)
        return
    for duty in found.obligations:
        who = duty.actor or "(no actor named)"
        print_indented(styled(f"{duty.source_id} {duty.citation}: {who} {duty.modality}", "bold"), 0)
        details = [*(f"Condition: {c}" for c in duty.conditions), *(f"Exception: {e}" for e in duty.exceptions)]
        if duty.actor_basis:
            details.append("Actor inferred: " + _ACTOR_BASES[duty.actor_basis].format(duty.actor_source))
        print_indented(styled(duty.action, ""), 2)
        for detail in details + ([f"Deadline: {duty.deadline}"] if duty.deadline else []):
            print_indented(styled(detail, "dim"), 2)
        say("")
    say(f"{counted(len(found.obligations), 'obligation')}, found by rules. Read the provision before you rely on one.")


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
    from docuclear.api.graph import find_impact

    found = find_impact(open_home(context), source_id, citation, depth=depth)
    if as_json:
        print_json(found)
        return
    direct = [[each.source_id, each.citation, each.relation, each.text] for each in found if each.depth == 1]
    say(f"{counted(len(direct), 'provision')} with a direct dependence on {source_id} {citation}.")
    if direct:
        print_table(["Source", "Provision", "How", "Words"], direct)
    for (steps, source), group in groupby(found[len(direct) :], lambda each: (each.depth, each.source_id)):
        citations = [each.citation for each in group]
        print_indented(styled(f"{steps} steps away, in {source} ({len(citations)}):", "bold"), 0)
        print_indented(styled("; ".join(citations), ""), 2)
