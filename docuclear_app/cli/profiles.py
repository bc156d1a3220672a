"""`customer add`, `set`, `profile`, `evidence` and `list`: what is known about a customer."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docuclear.base.errors import InputError
from docuclear_app.cli.context import current_actor, named_home, open_home
from docuclear_app.cli.coverage import print_suggestions
from docuclear_app.cli.finding_output import finding_name
from docuclear_app.cli.output import (
    AsJson,
    OrgId,
    System,
    counted,
    finish,
    minute,
    print_json,
    print_table,
    print_warnings,
    say,
    styled,
    warn,
)

if TYPE_CHECKING:
    from docuclear.api.customers import CustomerSummary, ProfileUpdate

Profile = Annotated[Path | None, typer.Option(metavar="FILE", help="Facts about it, in YAML, JSON, CSV, TSV or xlsx.")]
_REGIME_HELP = "A regime that it follows. Repeat it for more."


def add(
    context: typer.Context,
    org_id: Annotated[str, typer.Argument(metavar="ORG", help="A name for it, such as acme.")],
    regimes: Annotated[list[str], typer.Option("--regime", metavar="REGIME", help=_REGIME_HELP)],
    more_regimes: Annotated[list[str] | None, typer.Argument(metavar="REGIME...", help="More, after --regime.")] = None,
    profile: Profile = None,
    as_json: AsJson = False,
) -> None:
    """Add a customer. The rules and changes of the regimes that it follows reach its folder."""
    from docuclear.api.customers import add_customer

    regimes = [*regimes, *(more_regimes or [])]
    added = add_customer(named_home(context), org_id, regimes, profile_file=profile, actor=current_actor())
    print_warnings(added.warnings)
    if as_json:
        print_json(added, without=["fact_count", "is_new", "warnings", "suggested_regimes"])
    elif added.is_new:
        held = counted(added.fact_count, "fact") + f" and {counted(len(added.systems), 'system')}" * bool(added.systems)
        say(f"Added {org_id}, following {', '.join(added.regimes)}, with {held}.")
        say(f"Run `docuclear customer ask {org_id}` to answer its questions, and `docuclear sync` to assess it.")
        print_suggestions(org_id, added.suggested_regimes)
    else:
        say(f"Nothing changed: {org_id} has that profile already.")


def set_profile(
    context: typer.Context,
    org_id: OrgId,
    facts: Annotated[
        list[str] | None, typer.Argument(metavar="FACT=VALUE...", help="Such as employees=40. FACT= forgets one.")
    ] = None,
    profile: Profile = None,
    replace: Annotated[bool, typer.Option("--replace", help="Forget every fact that is not given now.")] = False,
    regimes: Annotated[
        list[str] | None, typer.Option("--regime", metavar="REGIME", help=f"{_REGIME_HELP} Replaces the list.")
    ] = None,
    system: Annotated[
        str | None, typer.Option(metavar="ID", help="Set these for one AI system or activity, adding it if it is new.")
    ] = None,
    move_facts: Annotated[
        bool, typer.Option("--move-facts", help="Give that system the answers that were given outside any system.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Change the facts or regimes of a customer, or of one of its systems. Each change makes a numbered snapshot."""
    from docuclear.api.customers import change_profile

    assignments = [argument.partition("=") for argument in facts or []]
    other_words = [name for name, sign, _ in assignments if not sign]  # after --regime, these are more regimes
    if other_words and not regimes:
        raise InputError(f"'{other_words[0]}' gives no value. Write FACT=VALUE, or FACT= to forget one.")
    update = change_profile(
        open_home(context),
        org_id,
        [(name, value) for name, sign, value in assignments if sign],
        profile_file=profile,
        regimes=[*(regimes or []), *other_words],
        replace_facts=replace,
        system=system,
        move_facts=move_facts,
        actor=current_actor(),
    )
    print_warnings(update.warnings)
    print_update(update, as_json)


def profile(
    context: typer.Context,
    org_id: OrgId,
    number: Annotated[int | None, typer.Option("--snapshot", min=1, metavar="N", help="An earlier snapshot.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a customer's facts, systems and evidence."""
    from docuclear.api.customers import fact_as_text, read_profile

    found = read_profile(open_home(context), org_id, snapshot=number)
    if as_json:
        print_json(found, without=["snapshot_count"])
        return
    say(f"{org_id}, snapshot {found.number} of {found.snapshot_count}, following {', '.join(found.regimes)}.")
    if found.actor:
        say(f"It was saved by {found.actor} at {minute(found.at)} UTC.")
    print_table(["Fact", "Value"], ([name, fact_as_text(value)] for name, value in found.facts.items()))
    for system, own in found.systems.items():
        say(f"\nSystem {system}")
        print_table(["Fact", "Value"], ([name, fact_as_text(value)] for name, value in own.items()))
    if found.evidence:
        print_table(["Rule", "Evidence", "Note"], ([finding_name(e), e.name, e.note] for e in found.evidence))


def evidence(
    context: typer.Context,
    org_id: OrgId,
    rule_id: Annotated[str, typer.Argument(metavar="RULE", help="The rule that it bears on.")],
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Copied into the customer's folder.")],
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="What it shows.")] = None,
    system: System = None,
    as_json: AsJson = False,
) -> None:
    """Attach files to a rule. They appear in its findings and in the audit bundle, and do not change an outcome."""
    from docuclear.api.customers import attach_evidence

    update = attach_evidence(
        open_home(context), org_id, rule_id, paths, note=note, system=system, actor=current_actor()
    )
    print_warnings(update.warnings)
    print_update(update, as_json)


def list_customers(
    context: typer.Context,
    partitions: Annotated[bool, typer.Option("--partitions", help="Give the key by which Dagster knows each.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the customers, each with the outcomes of its latest run, and whether that run is current."""
    from docuclear.api import customers
    from docuclear_app.cli.stage_output import problem_lines

    listed = customers.list_customers(open_home(context))
    rows = listed.customers
    if as_json:
        print_json(rows)
    elif rows and partitions:
        print_table(["Customer", "Partition", "State"], ([row.org_id, row.partition, row.state] for row in rows))
    elif rows:
        print_table(["Customer", "Name", "Follows", "Assessed (UTC)", "Gaps", "Unknown", "No rule"], map(_cells, rows))
        say("“No rule” is the share of its duties that no rule covers. With +, a regime or a text is left out too.")
        say("Run `docuclear customer coverage ORG` for the details.")
    else:
        say("There are no customers yet. Add one with `docuclear customer add`.")
    print_warnings(listed.warnings)
    for line in problem_lines(listed.stage_problems):
        warn(line)
    finish(row.error for row in rows if row.is_damaged)
    if any(row.error for row in rows):
        raise typer.Exit(1)


def print_update(update: "ProfileUpdate", as_json: bool) -> None:
    if as_json:
        print_json(update, without=["warnings", "suggested_regimes"])
    elif update.snapshot:
        for done, systems in ("Added", update.added_systems), ("Removed", update.removed_systems):
            if systems:
                say(f"{done} the {'systems' if systems[1:] else 'system'} {', '.join(systems)}.")
        next_step = f"Run `docuclear customer assess {update.org_id}`, or wait for the next sync."
        say(f"Saved snapshot {update.snapshot}. {next_step}")
        print_suggestions(update.org_id, [each for each in update.suggested_regimes if each.reason])
    else:
        say(f"Nothing changed in the profile of {update.org_id}.")


def _cells(row: "CustomerSummary") -> list[object]:
    from docuclear.api.coverage import uncovered_share

    has_no_rules = row.outcomes and not any(row.outcomes.values())
    counts = ["no rules", None] if has_no_rules else map((row.outcomes or {}).get, ("gap", "unknown"))
    doubts = [] if row.state == "current" else [str(row.state)]
    doubts += dict.fromkeys(f"source {lapse.state.replace('_', ' ')}" for lapse in row.source_lapses)
    when = minute(row.assessed_at) + (f" ({', '.join(doubts)})" if doubts else "")
    style = "red" if row.state == "failed" else "yellow" if doubts else ""
    assessed = styled("damaged" if row.is_damaged else when, style)
    return [row.org_id, row.name, ", ".join(row.regimes or ()), assessed, *counts, uncovered_share(row.coverage)]
