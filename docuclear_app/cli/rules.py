"""`rules list`, `check` and `review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from docuclear.base.errors import InputError
from docuclear.base.names import did_you_mean, regime_key
from docuclear.home.folder import Home
from docuclear_app.cli.output import (
    AsJson,
    counted,
    finish,
    print_indented,
    print_json,
    print_table,
    say,
    styled,
    warn,
)

if TYPE_CHECKING:
    from docuclear.law.rules.records import BoundRule
    from docuclear.law.rules.rulebook import Rulebook

_WHERE_LISTED = ": `docuclear rules list` lists them"
Regime = Annotated[str | None, typer.Option("--regime", metavar="REGIME", help="Only this regime's rules.")]


def list_rules(
    context: typer.Context,
    regime: Regime = None,
    facts: Annotated[bool, typer.Option("--facts", help="List the facts that they use instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the rules, both shipped and your own, or their facts."""
    rules = _bound(Home(context.obj), regime)
    if facts:
        used = {name: fact for bound in rules for name, fact in bound.rule.facts.items()}
        if as_json:
            print_json([{"fact": name, **msgspec.structs.asdict(fact)} for name, fact in used.items()])
        else:
            cells = ([name, fact.type, ", ".join(fact.options), fact.question] for name, fact in used.items())
            print_table(["Fact", "Type", "Options", "Question"], cells)
    elif as_json:
        print_json([{**msgspec.structs.asdict(bound.rule), "review_reasons": bound.doubts} for bound in rules])
    else:
        rows = ([b.rule.id, b.rule.severity, b.rule.title, "review" * bool(b.doubts)] for b in rules)
        print_table(["Rule", "Severity", "Title", "Flag"], rows)


def check(
    context: typer.Context,
    paths: Annotated[list[Path] | None, typer.Argument(metavar="FILE", help="Packs that are not in the home.")] = None,
    as_json: AsJson = False,
) -> None:
    """Validate the packs. It looks up each citation in the acts that are loaded."""
    from docuclear.base.files import read_given_file
    from docuclear.law.graph.rules import bind_now
    from docuclear.law.rules.movement import Wordings
    from docuclear.law.rules.pack_files import SHIPPED, pack_files
    from docuclear.law.rules.rulebook import read_rulebook

    home = Home(context.obj)
    for path in paths or []:
        read_given_file(path)
    files = pack_files(home) | {path.stem: path for path in paths or []}
    snapshot = read_rulebook(files)
    rules, problems = bind_now(home, snapshot), snapshot.problems
    # Two things are flags, not faults: a repeal, and a shipped rule written from a newer text than is loaded.
    not_in_force = [
        (bound.rule, binding)
        for bound in rules
        for binding in bound.bindings
        if binding.source_id and binding.wording is None and files[bound.rule.pack].parent != SHIPPED
    ]
    if not_in_force:
        wordings = Wordings(home)
        problems += [
            f"{files[rule.pack].name}: rule {rule.id}: {binding.doubt}"
            for rule, binding in not_in_force
            if not wordings.was_repealed(binding)
        ]
    flagged = [bound.rule.id for bound in rules if bound.doubts]
    if as_json:
        print_json({"ok": not problems, "rules": len(rules), "problems": problems, "needs_review": flagged})
    else:
        say(f"{counted(len(rules), 'rule')} in {counted(len(files), 'pack')}, {counted(len(problems), 'problem')}.")
        if flagged:
            say(f"{len(flagged)} are flagged for review: `docuclear rules review` says why.")
    finish(problems)


def review(
    context: typer.Context,
    rule_ids: Annotated[list[str] | None, typer.Argument(metavar="RULE", help="Pin these again.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Pin every flagged rule whose wording is loaded.")] = False,
    regime: Regime = None,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Who read them, for the log.")] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Why they still hold, for the shared log.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show how the law has moved under flagged rules. With RULE or --all, pin them to the wording in force."""
    from docuclear.law.rules.reviews import log_review

    home = Home.open(context.obj)
    rules = {bound.rule.id: bound for bound in _bound(home, regime)}
    for rule_id in rule_ids or []:
        if rule_id not in rules:
            raise InputError(f"there is no rule {rule_id!r}{did_you_mean(rule_id, rules) or _WHERE_LISTED}")
    flagged = [bound for id_, bound in rules.items() if bound.doubts and (not rule_ids or id_ in rule_ids)]
    pinned = flagged if rule_ids else [bound for bound in flagged if every and not bound.obstacle_to_review]
    if pinned:
        log_review(home, pinned, by, note)
    waiting = {bound.rule.id: bound.doubts for bound in flagged if bound not in pinned}
    if as_json:
        print_json({"pinned": [bound.rule.id for bound in pinned], "needs_review": waiting})
    elif rule_ids or every:
        _print_movements(home, pinned)
        say(f"Pinned {counted(len(pinned), 'rule')}." + " The next sync clears the findings' flags." * bool(pinned))
    else:
        _print_movements(home, flagged)
        say(
            f"{counted(len(flagged), 'rule')} flagged."
            + " `rules review RULE` pins one that still holds." * bool(flagged)
        )


def read_packs(home: Home) -> "Rulebook":
    from docuclear.law.graph.rules import rulebook_of

    snapshot = rulebook_of(home)
    for problem in snapshot.problems:
        warn(f"warning: {problem}")
    return snapshot


def _bound(home: Home, regime: str | None) -> list["BoundRule"]:
    from docuclear.law.graph.rules import bind_now

    rules = bind_now(home, read_packs(home))
    chosen = [bound for bound in rules if not regime or regime_key(bound.rule.regime) == regime_key(regime)]
    if regime and not chosen:
        raise InputError(f"no rule is in {regime!r}: there are {', '.join(sorted({b.rule.regime for b in rules}))}")
    return chosen


def _print_movements(home: Home, rules: list["BoundRule"]) -> None:
    from docuclear.law.rules.movement import Wordings
    from docuclear_app.cli.redlines import print_redline

    wordings, unloaded = Wordings(home), dict[str, list[str]]()
    for bound in rules:
        if not any(binding.source_id for binding in bound.bindings):
            unloaded.setdefault(bound.bindings[0].act, []).append(bound.rule.id)
            continue
        print_indented(styled(f"{bound.rule.id}: {bound.rule.title}", "bold"), 0)
        for binding in bound.bindings:
            if binding.doubt:
                print_indented(styled(binding.doubt, "yellow"), 2)
                pinned, current = wordings.pinned(binding), wordings.current(binding)
                if pinned:
                    print_redline({"from": pinned, "to": current}, 4)
                elif current:
                    print_indented(styled(f"It now reads: {current}", ""), 4)
        say("")
    for act, rule_ids in unloaded.items():
        say(f"{act} is not loaded, and {counted(len(rule_ids), 'rule')} cannot be pinned until you add it as a source.")
