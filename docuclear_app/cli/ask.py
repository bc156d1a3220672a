"""`customer ask`: the questionnaire."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from docuclear.base.clock import now
from docuclear.base.errors import InputError
from docuclear.home.folder import Home
from docuclear_app.cli.output import AsJson, OrgId, console, counted, print_json, say, styled, warn
from docuclear_app.cli.profiles import report_snapshot
from docuclear_app.cli.rules import read_packs

if TYPE_CHECKING:
    from docuclear.customers.questionnaire import Question
    from docuclear.law.rules.facts import Value

_HINTS = {
    "boolean": "yes or no",
    "number": "a number",
    "date": "a date",
    "text": "any text",
    "choice": "one of these",
    "choices": "any of these, with commas between them, or none",
}


def ask(
    context: typer.Context,
    org_id: OrgId,
    upcoming: Annotated[bool, typer.Option("--upcoming", help="Also ask about rules that do not apply yet.")] = False,
    as_json: AsJson = False,
) -> None:
    """Ask only the questions that can still change an outcome. With --json, list them and ask nothing."""
    from docuclear.customers.profiles import change_profile, latest_snapshot, with_facts
    from docuclear.customers.questionnaire import open_questions
    from docuclear.customers.records import Answer
    from docuclear.customers.store import read_folder

    home = Home.open(context.obj)
    snapshot = latest_snapshot(read_folder(home, org_id))
    ledger_snapshot = read_packs(home)
    rules = [rule for rule in ledger_snapshot.rules if snapshot.follows(rule.regime)]
    given: dict[str, Value] = {}
    answers: dict[str, Answer] = {}
    skipped: set[str] = set()

    def remaining() -> list["Question"]:
        questions = open_questions(
            rules, with_facts(snapshot, given, ledger_snapshot.facts), now().date(), upcoming=upcoming
        )
        return [question for question in questions if question.name not in skipped]

    if as_json:
        fields = "question", "type", "options", "help"
        print_json([{"fact": q.name, **{f: getattr(q.fact, f) for f in fields}, "rules": q.rules} for q in remaining()])
        return
    if not remaining():
        say(f"No answer can change an outcome for {org_id} today.")
        return
    say("Press Enter to skip a question, and Ctrl-C to stop. The answers so far are kept.")
    try:
        while questions := remaining():
            name, fact, _ = questions[0]
            if (value := _answer(questions[0])) is None:
                skipped.add(name)
            else:
                given[name], answers[name] = value, Answer(fact.question, value, now())
    except (EOFError, KeyboardInterrupt):
        pass
    say(f"\n{counted(len(given), 'answer')}, {len(skipped)} skipped.")
    report_snapshot(org_id, change_profile(home, org_id, given, ledger_snapshot.facts, answers=answers), as_json=False)


def _answer(question: "Question") -> "Value | None":
    name, fact, rules = question
    say("")
    console().print(styled(fact.question, "bold"))
    if fact.help:
        console().print(styled(fact.help, "dim"))
    console().print(styled(f"{name}, for {counted(rules, 'rule')}. Answer {_HINTS[fact.type]}.", "dim"))
    numbered = {str(number): option for number, option in enumerate(fact.options, start=1)}
    for number, option in numbered.items():
        say(f"  {number}. {option}")
    while True:
        typed = input("> ")
        if not sys.stdin.isatty():
            say(typed)
        if numbered:
            parts = map(str.strip, typed.split(","))
            typed = ",".join(part if part in fact.options else numbered.get(part, part) for part in parts)
        try:
            return fact.accept(name, typed)
        except InputError as error:
            if not sys.stdin.isatty():  # asking again would give each later line to the wrong question
                warn(f"warning: {error}; it is skipped")
                return None
            warn(str(error))
