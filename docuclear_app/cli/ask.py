"""`customer ask`: the questionnaire."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from docuclear.base.errors import InputError
from docuclear_app.cli.context import current_actor, open_home
from docuclear_app.cli.output import (
    AsJson,
    OrgId,
    System,
    console,
    counted,
    print_json,
    print_warnings,
    say,
    styled,
    warn,
)
from docuclear_app.cli.profiles import print_update

if TYPE_CHECKING:
    from docuclear.api.questionnaire import OpenQuestion, Questionnaire, Value

_HINTS = {
    "boolean": "yes or no",
    "number": "a number",
    "date": "a date",
    "text": "any text",
    "list": "any text, with commas between the items, or none",
    "choice": "one of these",
    "choices": "any of these, with commas between them, or none",
}


def ask(
    context: typer.Context,
    org_id: OrgId,
    upcoming: Annotated[bool, typer.Option("--upcoming", help="Also ask about rules that do not apply yet.")] = False,
    system: System = None,
    as_json: AsJson = False,
) -> None:
    """Ask only the questions that can still change an outcome. With --json, list them and ask nothing."""
    from docuclear.api.questionnaire import read_questionnaire, save_answers

    questionnaire = read_questionnaire(home := open_home(context), org_id, upcoming=upcoming, system=system)
    print_warnings(questionnaire.warnings)
    if as_json:
        print_json(questionnaire.questions())
        return
    if not questionnaire.questions():
        say(f"No answer can change an outcome for {system or org_id} today.")
        return
    say("Press Enter to skip a question, and Ctrl-C to stop. The answers so far are kept.")
    answers: dict[str, Value] = {}
    skipped: set[str] = set()
    try:
        while questions := questionnaire.questions(answers, skipped):
            if (value := _prompt(questionnaire, questions[0])) is None:
                skipped.add(questions[0].key)
            else:
                answers[questions[0].key] = value
    except (EOFError, KeyboardInterrupt):
        pass
    say(f"\n{counted(len(answers), 'answer')}, {len(skipped)} skipped.")
    print_update(save_answers(home, org_id, answers, actor=current_actor()), as_json=False)


def _prompt(questionnaire: "Questionnaire", asked: "OpenQuestion") -> "Value | None":
    say("")
    if questionnaire.profile.systems:
        console().print(styled(f"About {asked.system_name or 'the organisation'}:", "cyan"))
    console().print(styled(asked.question, "bold"))
    if asked.help:
        console().print(styled(asked.help, "dim"))
    console().print(styled(f"{asked.fact}, for {counted(asked.rules, 'rule')}. Answer {_HINTS[asked.type]}.", "dim"))
    numbered = {str(number): option for number, option in enumerate(asked.options, start=1)}
    for number, option in numbered.items():
        say(f"  {number}. {option}")
    while True:
        typed = input("> ")
        if not sys.stdin.isatty():
            say(typed)
        if numbered:
            parts = map(str.strip, typed.split(","))
            typed = ",".join(part if part in asked.options else numbered.get(part, part) for part in parts)
        try:
            return questionnaire.parse_answer(asked.key, typed)
        except InputError as error:
            if not sys.stdin.isatty():  # asking again would give each later line to the wrong question
                warn(f"warning: {error} The question is skipped.")
                return None
            warn(str(error))
