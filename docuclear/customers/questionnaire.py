"""Which questions are still worth asking."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from docuclear.customers.findings import evaluator_for
from docuclear.customers.records import Snapshot
from docuclear.rules.facts import Fact
from docuclear.rules.records import Rule


class Question(NamedTuple):
    name: str
    fact: Fact
    rules: int  # how many outcomes wait on it


def open_questions(rules: Sequence[Rule], snapshot: Snapshot, on: date, *, upcoming: bool = False) -> list[Question]:
    """Those on which most outcomes wait come first. With `upcoming`, also those of rules that do not apply yet."""
    evaluator, waiting = evaluator_for(rules, snapshot), Counter[str]()
    for rule in rules:
        outcome, trace = evaluator.evaluate(rule, on)
        if outcome == "unknown" or upcoming:
            waiting.update(trace.facts_needed)
    asked = {name: fact for rule in rules for name, fact in rule.facts.items()}
    return [Question(name, asked[name], count) for name, count in waiting.most_common()]
