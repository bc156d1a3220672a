"""`customer add`, `set`, `profile`, `evidence` and `list`: what is known about a customer."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from docuclear.base.errors import DocuClearError, InputError
from docuclear.base.names import did_you_mean, regime_key
from docuclear.home.folder import Home
from docuclear_app.cli.output import (
    AsJson,
    OrgId,
    counted,
    finish,
    minute,
    print_json,
    print_table,
    say,
    styled,
    warn,
)
from docuclear_app.cli.rules import read_packs
from docuclear_app.cli.stage_output import problem_lines

if TYPE_CHECKING:
    from docuclear.customers.records import ProfileSnapshot
    from docuclear.law.rules.rulebook import Rulebook

Profile = Annotated[Path | None, typer.Option(metavar="FILE", help="Facts about it, in YAML, JSON, CSV, TSV or xlsx.")]
_REGIME_HELP = "A regime that it follows. Repeat it for more."


def add(
    context: typer.Context,
    org_id: Annotated[str, typer.Argument(metavar="ORG", help="A name for it, such as acme.")],
    regimes: Annotated[list[str], typer.Option("--regime", metavar="REGIME", help=_REGIME_HELP)],
    more_regimes: Annotated[list[str] | None, typer.Argument(metavar="REGIME", help="More, after --regime.")] = None,
    profile: Profile = None,
    as_json: AsJson = False,
) -> None:
    """Add a customer. The rules and changes of the regimes that it follows reach its folder."""
    from docuclear.customers.profiles import add_customer

    home = Home(context.obj)
    ledger_snapshot = read_packs(home)
    regimes, facts = [*regimes, *(more_regimes or [])], _facts(ledger_snapshot, profile, [])
    same = _added_before(home, org_id, regimes, facts) if profile else None
    added = same or add_customer(home, org_id, regimes, facts, ledger_snapshot.facts)
    _warn_of_regimes(home, ledger_snapshot, added.regimes)
    if as_json:
        print_json({"orgId": org_id, "regimes": added.regimes})
    elif same:
        say(f"Nothing changed: {org_id} has that profile already.")
    else:
        say(f"Added {org_id}, following {', '.join(added.regimes)}, with {counted(len(added.facts), 'fact')}.")
        say(f"Run `docuclear customer ask {org_id}` to answer its questions, and `docuclear sync` to assess it.")


def set_profile(
    context: typer.Context,
    org_id: OrgId,
    facts: Annotated[
        list[str] | None, typer.Argument(metavar="FACT=VALUE", help="Such as employees=40. FACT= forgets one.")
    ] = None,
    profile: Profile = None,
    replace: Annotated[bool, typer.Option("--replace", help="Forget every fact that is not given now.")] = False,
    regimes: Annotated[
        list[str] | None, typer.Option("--regime", metavar="REGIME", help=f"{_REGIME_HELP} Replaces the list.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Change a customer's facts or regimes. Each change makes a numbered snapshot."""
    from docuclear.customers.profiles import change_profile

    if not (facts or profile or regimes):
        raise InputError("there is nothing to set: give FACT=VALUE, --profile FILE or --regime R")
    home = Home.open(context.obj)
    ledger_snapshot = read_packs(home)
    more_regimes = [argument for argument in facts or [] if regimes and "=" not in argument]
    given = _facts(ledger_snapshot, profile, [argument for argument in facts or [] if argument not in more_regimes])
    if replace and not given:
        raise InputError("no fact was given, so --replace would forget them all: check the file")
    regimes = [*(regimes or []), *more_regimes]
    snapshot = change_profile(home, org_id, given, ledger_snapshot.facts, regimes=regimes, replacing=replace)
    if snapshot and regimes:
        _warn_of_regimes(home, ledger_snapshot, snapshot.regimes)
    report_snapshot(org_id, snapshot, as_json)


def profile(
    context: typer.Context,
    org_id: OrgId,
    number: Annotated[int | None, typer.Option("--snapshot", min=1, metavar="N", help="An earlier snapshot.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a customer's facts and evidence."""
    from docuclear.customers.layout import SNAPSHOTS
    from docuclear.customers.store import read_folder
    from docuclear.law.rules.facts import shown

    snapshots = read_folder(Home.open(context.obj), org_id).records(SNAPSHOTS)
    if number and number > len(snapshots):
        raise InputError(f"{org_id} has no snapshot {number}: the latest is {len(snapshots)}")
    snapshot = snapshots[(number or 0) - 1]
    if as_json:
        print_json({"orgId": org_id, **snapshot})
        return
    say(f"{org_id}, snapshot {snapshot['snapshot']} of {len(snapshots)}, following {', '.join(snapshot['regimes'])}.")
    print_table(["Fact", "Value"], ([name, shown(value)] for name, value in snapshot["facts"].items()))
    if snapshot["evidence"]:
        print_table(["Rule", "Evidence", "Note"], ([e["ruleId"], e["name"], e["note"]] for e in snapshot["evidence"]))


def evidence(
    context: typer.Context,
    org_id: OrgId,
    rule_id: Annotated[str, typer.Argument(metavar="RULE", help="The rule that it bears on.")],
    paths: Annotated[list[Path], typer.Argument(metavar="FILE", help="Copied into the customer's folder.")],
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="What it shows.")] = None,
    as_json: AsJson = False,
) -> None:
    """Attach files to a rule. They appear in its findings and in the audit bundle, and do not change an outcome."""
    from docuclear.customers.profiles import attach_evidence, latest_snapshot
    from docuclear.customers.store import read_folder

    home = Home.open(context.obj)
    snapshot = latest_snapshot(read_folder(home, org_id))
    rule_ids = [rule.id for rule in read_packs(home).rules if snapshot.follows(rule.regime)]
    if rule_id not in rule_ids:
        hint = did_you_mean(rule_id, rule_ids) or ": `docuclear rules list` lists the rules"
        raise InputError(f"{rule_id!r} is not a rule of {', '.join(snapshot.regimes)}{hint}")
    report_snapshot(org_id, attach_evidence(home, org_id, rule_id, paths, note), as_json)


def list_customers(
    context: typer.Context,
    partitions: Annotated[bool, typer.Option("--partitions", help="Give the key by which Dagster knows each.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the customers, each with the outcomes of its latest run, and whether that run is current."""
    from docuclear.customers.findings import latest_assessment
    from docuclear.customers.layout import customer_ids
    from docuclear.customers.partition_keys import partition_key
    from docuclear.customers.profiles import latest_snapshot
    from docuclear.customers.store import open_store
    from docuclear.operations.pipeline.customer_health import holding_up
    from docuclear.operations.pipeline.stage_health import stage_problems

    home = Home.open(context.obj)
    rows: list[dict[str, Any]] = []
    with open_store(home) as store:
        for org_id in customer_ids(home):
            row = {"orgId": org_id, **dict.fromkeys(("name", "regimes", "run", "assessed_at", "outcomes", "error"))}
            try:
                folder = store.open(org_id)
            except (DocuClearError, OSError) as error:
                rows.append(row | {"error": str(error)})
                continue
            snapshot, last = latest_snapshot(folder), latest_assessment(folder)
            latest = {"run": last.run, "assessed_at": last.at, "outcomes": last.result.outcomes} if last else {}
            rows.append(row | {"name": snapshot.facts.get("name"), "regimes": snapshot.regimes} | latest)
    problems, damaged = stage_problems(home), {row["orgId"]: row["error"] for row in rows if row["error"]}
    for row in rows:
        held_up = holding_up(home, row["orgId"], problems)
        row["error"] = row["error"] or next((problem.cause for problem in held_up if problem.is_failed), None)
        row["state"] = "failed" if row["error"] else "behind" if held_up else "current"
        row["partition"] = partition_key(home, row["orgId"])
    if as_json:
        print_json(rows)
    elif rows and partitions:
        print_table(["Customer", "Partition", "State"], ([r["orgId"], r["partition"], r["state"]] for r in rows))
    elif rows:
        print_table(["Customer", "Name", "Follows", "Assessed (UTC)", "Gaps", "Unknown"], map(_cells, rows))
    else:
        say("There are no customers yet: `docuclear customer add` adds one.")
    for line in problem_lines([p for p in problems if rows and p.org_id not in damaged]):
        warn(line)
    finish(damaged.values())
    if any(row["error"] for row in rows):
        raise typer.Exit(1)


def report_snapshot(org_id: str, snapshot: "ProfileSnapshot | None", as_json: bool) -> None:
    if as_json:
        print_json({"orgId": org_id, "snapshot": snapshot and snapshot.number})
    elif snapshot:
        say(f"Saved snapshot {snapshot.number}. Run `docuclear customer assess {org_id}`, or wait for the next sync.")
    else:
        say(f"Nothing changed in the profile of {org_id}.")


def _added_before(home: Home, org_id: str, regimes: list[str], facts: dict[str, Any]) -> "ProfileSnapshot | None":
    """The customer's profile, if it says all this already."""
    from docuclear.customers.layout import folder_of, holds_customer
    from docuclear.customers.profiles import latest_snapshot
    from docuclear.customers.store import read_folder

    if not holds_customer(folder_of(home, org_id)):
        return None
    snapshot = latest_snapshot(read_folder(home, org_id))
    follows = all(snapshot.follows(name.strip()) for regime in regimes for name in regime.split(","))
    return snapshot if follows and all(snapshot.facts.get(name) == value for name, value in facts.items()) else None


def _cells(row: dict[str, Any]) -> list[object]:
    counts = map((row["outcomes"] or {}).get, ("gap", "unknown"))
    when = "damaged" if row["regimes"] is None else minute(row["assessed_at"])
    if row["state"] != "current" and row["regimes"] is not None:
        when += f" ({row['state']})"
    assessed = styled(when, {"current": "", "behind": "yellow"}.get(row["state"], "red"))
    return [row["orgId"], row["name"], ", ".join(row["regimes"] or ()), assessed, *counts]


def _facts(ledger_snapshot: "Rulebook", path: Path | None, typed: Sequence[str]) -> dict[str, Any]:
    """What is typed on the command line wins over the file."""
    from docuclear.customers.facts import FactInput, typed_facts
    from docuclear.customers.profile_files import read_facts

    facts: dict[str, Any] = {}
    in_file = read_facts(path, ledger_snapshot.facts) if path else []
    if path and not in_file:
        warn(f"warning: {path} holds no facts")
    for given in (in_file, [FactInput(*argument.split("=", 1)) for argument in typed]):
        found = typed_facts(given, ledger_snapshot.facts)
        facts |= found.facts
        for warning in found.warnings:
            warn(f"warning: {warning}")
    return facts


def _warn_of_regimes(home: Home, ledger_snapshot: "Rulebook", regimes: Sequence[str]) -> None:
    watched = [history.source.regime for history in home.ledger.read().sources.values()]
    known = sorted({regime_key(regime) for regime in (*watched, *(rule.regime for rule in ledger_snapshot.rules))})
    for regime in regimes:
        if regime_key(regime) not in known:
            warn(f"warning: no source or rule is in the regime {regime} yet; there are {', '.join(known)}")
