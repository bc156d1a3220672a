"""`rules list`, `check` and `review`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docuclear_app.cli.context import current_actor, named_home, open_home
from docuclear_app.cli.output import (
    AsJson,
    counted,
    finish,
    print_indented,
    print_json,
    print_table,
    print_warnings,
    say,
    styled,
)

if TYPE_CHECKING:
    from docuclear.api.rules import FlaggedRule

app = typer.Typer(help="List, check and review the decision rules.")
Regime = Annotated[str | None, typer.Option("--regime", metavar="REGIME", help="Only this regime's rules.")]


@app.command("list")
def list_rules(
    context: typer.Context,
    regime: Regime = None,
    facts: Annotated[bool, typer.Option("--facts", help="List the facts that they use instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the rules, both shipped and your own, or their facts."""
    from docuclear.api import rules

    listed = rules.list_rules(named_home(context), regime=regime)
    print_warnings(listed.warnings)
    if as_json:
        print_json(listed.facts if facts else listed.rules)
    elif facts:
        cells = ([each.fact, each.type, each.scope, ", ".join(each.options), each.question] for each in listed.facts)
        print_table(["Fact", "Type", "Scope", "Options", "Question"], cells)
    else:
        rows = ([rule.id, rule.severity, rule.title, "review" * bool(rule.review_reasons)] for rule in listed.rules)
        print_table(["Rule", "Severity", "Title", "Flag"], rows)


@app.command()
def check(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE...", help="Packs that are not in the home.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Validate the packs. It looks up each citation in the acts that are loaded."""
    from docuclear.api.rules import check_rules

    checked = check_rules(named_home(context), paths or [])
    if as_json:
        print_json(checked, without=["packs"])
    else:
        problems = counted(len(checked.problems), "problem")
        say(f"{counted(checked.rules, 'rule')} in {counted(checked.packs, 'pack')}, {problems}.")
        if checked.needs_review:
            say(f"{len(checked.needs_review)} are flagged for review. Run `docuclear rules review` to see why.")
    finish(checked.problems)


@app.command()
def review(
    context: typer.Context,
    rule_ids: Annotated[list[str] | None, typer.Argument(metavar="RULE...", help="Pin these again.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Pin every flagged rule whose wording is loaded.")] = False,
    regime: Regime = None,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Who read them. Default: your login name.")] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Why they still hold, for the shared log.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show how the law has changed under flagged rules. With RULE or --all, pin them to the wording in force."""
    from docuclear.api.rules import list_flagged_rules, review_rules

    home, pins = open_home(context), bool(rule_ids or every)
    if pins:
        result = review_rules(home, rule_ids or None, regime=regime, by=by, note=note, actor=current_actor())
    else:
        result = list_flagged_rules(home, regime=regime)
    print_warnings(result.warnings)
    pinned, flagged = result.pinned, result.needs_review
    if as_json:
        print_json(
            {"pinned": [rule.id for rule in pinned], "needs_review": {rule.id: rule.reasons for rule in flagged}}
        )
    elif pins:
        _print_flagged(pinned)
        say(f"Pinned {counted(len(pinned), 'rule')}." + " The next sync clears the findings' flags." * bool(pinned))
    else:
        _print_flagged(flagged)
        hint = " `rules review RULE` pins one that still holds." if flagged else ""
        say(f"{counted(len(flagged), 'rule')} flagged.{hint}")


def _print_flagged(rules: Sequence["FlaggedRule"]) -> None:
    from docuclear_app.cli.redlines import print_redline

    for rule in rules:
        if rule.missing_act:
            continue
        print_indented(styled(f"{rule.id}: {rule.title}", "bold"), 0)
        for citation in rule.citations:
            act = f"{citation.act_name}: " if citation.current else ""  # the other reasons say where they looked
            print_indented(styled(act + citation.reason, "yellow"), 2)
            if citation.pinned:
                print_redline({"from": citation.pinned, "to": citation.current}, 4)
            elif citation.current:
                print_indented(styled(f"It now reads: {citation.current}", ""), 4)
        say("")
    for act, count in Counter(rule.missing_act for rule in rules if rule.missing_act).items():
        say(f"{act} is not loaded, and {counted(count, 'rule')} cannot be pinned until you add it as a source.")
