"""Which questions are still worth asking."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from docuclear.customers.findings import evaluator_for
from docuclear.customers.records import Finding, ProfileSnapshot
from docuclear.law.rules.evaluation import Evaluation
from docuclear.law.rules.facts import Fact
from docuclear.law.rules.records import Rule


class Question(NamedTuple):
    name: str
    fact: Fact
    rules: int  # how many outcomes wait on it


def open_questions(
    rules: Sequence[Rule], snapshot: ProfileSnapshot, on: date, *, upcoming: bool = False
) -> list[Question]:
    evaluator = evaluator_for(rules, snapshot)
    return questions_left_by([evaluator.evaluate(rule, on) for rule in rules], rules, upcoming=upcoming)


def questions_left_by(
    results: Iterable[Evaluation | Finding], rules: Iterable[Rule], *, upcoming: bool = False
) -> list[Question]:
    """Those on which most outcomes wait come first. With `upcoming`, also those of rules that do not apply yet."""
    undecided = (result for result in results if upcoming or result.outcome == "unknown")
    waiting = Counter(name for result in undecided for name in result.trace.facts_needed)
    asked = {name: fact for rule in rules for name, fact in rule.facts.items()}
    return [Question(name, asked[name], count) for name, count in waiting.most_common()]
