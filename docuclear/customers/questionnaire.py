"""Which questions are still worth asking."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from docuclear.customers.evaluators import ProfileEvaluator, SystemResult
from docuclear.customers.records import Finding, ProfileSnapshot
from docuclear.customers.systems import THE_REST
from docuclear.law.rules.facts import Fact
from docuclear.law.rules.records import Rule


class Question(NamedTuple):
    name: str
    fact: Fact
    rules: int  # how many outcomes wait on it
    system: str | None = None
    system_name: str | None = None


def open_questions(
    rules: Sequence[Rule], snapshot: ProfileSnapshot, on: date, *, upcoming: bool = False, only: str | None = None
) -> list[Question]:
    """With `only`, those that one system's outcomes wait on."""
    evaluator = ProfileEvaluator(rules, snapshot)
    results = (result for rule in rules for result in evaluator.evaluate(rule, on))
    chosen = [result for result in results if only is None or only in (result.system, result.through)]
    questions = questions_left_by(chosen, rules, snapshot, upcoming=upcoming)
    # A system's role settles many of the organisation's questions, so only those that settle still more go before it.
    most = max((question.rules for question in questions if question.system_name), default=0)
    return sorted(questions, key=lambda question: not question.system_name and question.rules < most)


def questions_left_by(
    results: Sequence[SystemResult | Finding],
    rules: Iterable[Rule],
    snapshot: ProfileSnapshot,
    *,
    upcoming: bool = False,
) -> list[Question]:
    """The organisation's come first, and then each system's, led by those on which most outcomes wait.

    With `upcoming`, also those of rules that do not apply yet.
    """
    asked = {name: fact for rule in rules for name, fact in rule.facts.items()}
    undecided = [result for result in results if upcoming or result.outcome == "unknown"]
    waiting = Counter(
        (None if asked[name].scope == "organisation" else result.system or result.through, name)
        for result in undecided
        for name in result.trace.facts_needed
    )
    if not snapshot.systems:
        return [Question(name, asked[name], count) for (_, name), count in waiting.most_common()]
    of_the_rest = {name for result in results if result.system_name == THE_REST for name in result.trace.facts_needed}
    questions = []
    for (system, name), count in waiting.most_common():
        rest = THE_REST if name in of_the_rest and asked[name].scope == "system" else None
        questions.append(Question(name, asked[name], count, system, snapshot.system_name(system) if system else rest))
    places = {system: place for place, system in enumerate(snapshot.systems, start=1)}
    return sorted(questions, key=lambda q: places.get(q.system or "", len(places) + 1 if q.system_name else 0))
