"""Conditions such as `is_provider and employees >= 250`. Python's parser reads them; nothing is ever executed."""

import ast
import operator
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from docuclear.base.errors import InputError
from docuclear.base.names import did_you_mean
from docuclear.law.rules.facts import Fact, Value

_FORMS = "use facts, and, or, not, brackets, comparisons such as `fact >= 5`, and `'option' in fact`"
_CONSTANTS = {"true": True, "always": True, "false": False, "never": False}
_MIRRORED = {"Eq": "Eq", "NotEq": "NotEq", "Lt": "Gt", "LtE": "GtE", "Gt": "Lt", "GtE": "LtE"}
_MIRRORED |= {"In": "Has", "NotIn": "Lacks"}
_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "Has": operator.contains,
    "Lacks": lambda value, given: given not in value,
    "In": lambda value, given: value in given,
    "NotIn": lambda value, given: value not in given,
}
_ORDERED = {"Eq", "NotEq", "Lt", "LtE", "Gt", "GtE"}
_UNORDERED = {"Eq", "NotEq", "In", "NotIn"}
_ALLOWED = {"number": _ORDERED, "date": _ORDERED, "text": _UNORDERED, "choice": _UNORDERED}
_ALLOWED |= {"boolean": {"Eq", "NotEq"}, "choices": {"Has", "Lacks"}}


class Test(NamedTuple):
    """One fact or named condition: by itself, or compared with a value."""

    name: str
    comparison: str | None = None
    given: Any = None

    def holds(self, value: Value) -> bool:
        return _TESTS[self.comparison](_folded(value), _folded(self.given)) if self.comparison else bool(value)

    def turns_on(self, value: Value, options: Collection[str]) -> bool:
        """Whether the answer could differ, had these options been on offer."""
        if self.comparison is None:
            return bool(options) and not value
        return any(given in options for given in (self.given if isinstance(self.given, list) else [self.given]))


class Group(NamedTuple):
    joint: Literal["and", "or", "not"]
    parts: tuple["Condition", ...]


Condition = bool | Test | Group


@cache
def parse_condition(text: str) -> Condition:
    try:
        return _condition(ast.parse(" ".join(text.split()), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError):
        raise InputError(f"cannot read {text.strip()!r}: {_FORMS}") from None


def tests_in(condition: Condition) -> Iterator[Test]:
    if isinstance(condition, Test):
        yield condition
    elif isinstance(condition, Group):
        for part in condition.parts:
            yield from tests_in(part)


def check_test(test: Test, facts: Mapping[str, Fact], named: Mapping[str, str]) -> None:
    """A test that could never hold, such as one of a misspelt option, would pass for "does not apply"."""
    if test.name in named:
        if test.comparison:
            raise InputError(f"{test.name} is a condition: use it by itself, or after `not`")
        return
    if test.name not in facts:
        raise InputError(f"{test.name!r} is no fact or condition{did_you_mean(test.name, [*facts, *named])}")
    fact = facts[test.name]
    if test.comparison is None and fact.type in ("boolean", "choices"):
        return
    takes_list = test.comparison in ("In", "NotIn")
    if test.comparison not in _ALLOWED[fact.type] or takes_list != isinstance(test.given, list):
        raise InputError(f"{test.name} is of type {fact.type}, and cannot be tested in that way: {_FORMS}")
    for given in test.given if takes_list else [test.given]:
        if fact.read(test.name, given) not in (given, [given]):
            raise InputError(f"{test.name} is of type {fact.type}: write {fact.read(test.name, given)!r} for {given!r}")


def _folded(value: Any) -> Any:
    """Text matches whatever its case or spacing."""
    if isinstance(value, list):
        return list(map(_folded, value))
    return " ".join(value.casefold().split()) if isinstance(value, str) else value


def _condition(node: ast.expr) -> Condition:
    match node:
        case ast.BoolOp(joint, values):
            return Group("and" if isinstance(joint, ast.And) else "or", tuple(map(_condition, values)))
        case ast.UnaryOp(ast.Not(), operand):
            return Group("not", (_condition(operand),))
        case ast.Constant(bool(truth)):
            return truth
        case ast.Name(name):
            return _CONSTANTS.get(name, Test(name))
        case ast.Compare(ast.Name(name), [sign], [given]) if type(sign).__name__ in _MIRRORED:
            return Test(name, type(sign).__name__, _literal(given))
        case ast.Compare(given, [sign], [ast.Name(name)]) if type(sign).__name__ in _MIRRORED:
            return Test(name, _MIRRORED[type(sign).__name__], _literal(given))
    raise ValueError(node)


def _literal(node: ast.expr) -> Any:
    return _CONSTANTS[node.id] if isinstance(node, ast.Name) and node.id in _CONSTANTS else ast.literal_eval(node)
