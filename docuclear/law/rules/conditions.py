"""Conditions such as `is_provider and employees >= 250`. Python's parser reads them; nothing is ever executed."""

import ast
import operator
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from docuclear.base.errors import InputError
from docuclear.base.names import did_you_mean
from docuclear.law.rules.facts import Fact, Value

_SYNTAX_HINT = "Use facts, `and`, `or`, `not`, brackets, comparisons such as `fact >= 5`, and `'option' in fact`."
_CONSTANTS = {"true": True, "always": True, "false": False, "never": False}
_MIRRORED = {"Eq": "Eq", "NotEq": "NotEq", "Lt": "Gt", "LtE": "GtE", "Gt": "Lt", "GtE": "LtE"}
_MIRRORED |= {"In": "Has", "NotIn": "Lacks"}
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "Has": operator.contains,
    "Lacks": lambda value, operand: operand not in value,
    "In": lambda value, operand: value in operand,
    "NotIn": lambda value, operand: value not in operand,
}
_ORDERED = {"Eq", "NotEq", "Lt", "LtE", "Gt", "GtE"}
_UNORDERED = {"Eq", "NotEq", "In", "NotIn"}
_ALLOWED = {"number": _ORDERED, "date": _ORDERED, "text": _UNORDERED, "choice": _UNORDERED}
_ALLOWED |= {"boolean": {"Eq", "NotEq"}, "choices": {"Has", "Lacks"}, "list": {"Has", "Lacks"}}


class FactTest(NamedTuple):
    """One fact or named condition: by itself, or compared with a value."""

    name: str
    comparison: str | None = None
    operand: Any = None

    def holds(self, value: Value) -> bool:
        if self.comparison is None:
            return bool(value)
        return _COMPARISONS[self.comparison](_normalised(value), _normalised(self.operand))

    def depends_on_options(self, value: Value, options: Collection[str]) -> bool:
        """Whether the answer could differ, had these options been on offer."""
        if self.comparison is None:
            return bool(options) and not value
        operands = self.operand if isinstance(self.operand, list) else [self.operand]
        return any(operand in options for operand in operands)


class BooleanOperation(NamedTuple):
    connective: Literal["and", "or", "not"]
    parts: tuple["Condition", ...]


Condition = bool | FactTest | BooleanOperation


@cache
def parse_condition(text: str) -> Condition:
    try:
        return _from_ast(ast.parse(" ".join(text.split()), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError):
        raise InputError(f"Cannot read the condition `{' '.join(text.split())}`. {_SYNTAX_HINT}") from None


def tests_in(condition: Condition) -> Iterator[FactTest]:
    if isinstance(condition, FactTest):
        yield condition
    elif isinstance(condition, BooleanOperation):
        for part in condition.parts:
            yield from tests_in(part)


def validate_test(test: FactTest, facts: Mapping[str, Fact], named: Mapping[str, str]) -> None:
    """A test that could never hold, such as one of a misspelt option, would be taken for "does not apply"."""
    if test.name in named:
        if test.comparison:
            raise InputError(f"`{test.name}` is a condition, so it cannot be compared. Use it alone, or after `not`.")
        return
    if test.name not in facts:
        hint = did_you_mean(test.name, [*facts, *named]) or " Declare it under `facts` or `conditions`."
        raise InputError(f"There is no fact or condition '{test.name}'.{hint}")
    fact = facts[test.name]
    if test.comparison is None and fact.type in ("boolean", "choices", "list"):
        return
    takes_list = test.comparison in ("In", "NotIn")
    if test.comparison not in _ALLOWED[fact.type] or takes_list != isinstance(test.operand, list):
        raise InputError(
            f"The fact {test.name} is of type {fact.type}, and cannot be tested in that way. {_SYNTAX_HINT}"
        )
    for operand in test.operand if takes_list else [test.operand]:
        if (value := fact.read(test.name, operand)) in (operand, [operand]):
            continue
        if value is None:
            raise InputError(f"The fact {test.name} cannot be compared with an unknown answer. Give a definite value.")
        if isinstance(value, list) and len(value) != 1:
            raise InputError(f"The fact {test.name} is tested for one option at a time. Write `'option' in fact`.")
        meant = _as_written(value[0] if isinstance(value, list) else value)
        raise InputError(f"The fact {test.name} is of type {fact.type}. Write {meant} for {_as_written(operand)}.")


def _as_written(value: object) -> str:
    """A value in the syntax of conditions."""
    return f"'{value}'" if isinstance(value, str) else str(value).lower()


def _normalised(value: Any) -> Any:
    """Text matches whatever its case or spacing."""
    if isinstance(value, list):
        return list(map(_normalised, value))
    return " ".join(value.casefold().split()) if isinstance(value, str) else value


def _from_ast(node: ast.expr) -> Condition:
    match node:
        case ast.BoolOp(connective, values):
            return BooleanOperation("and" if isinstance(connective, ast.And) else "or", tuple(map(_from_ast, values)))
        case ast.UnaryOp(ast.Not(), operand):
            return BooleanOperation("not", (_from_ast(operand),))
        case ast.Constant(bool(truth)):
            return truth
        case ast.Name(name):
            return _CONSTANTS.get(name, FactTest(name))
        case ast.Compare(ast.Name(name), [sign], [operand]) if type(sign).__name__ in _MIRRORED:
            return FactTest(name, type(sign).__name__, _literal(operand))
        case ast.Compare(operand, [sign], [ast.Name(name)]) if type(sign).__name__ in _MIRRORED:
            return FactTest(name, _MIRRORED[type(sign).__name__], _literal(operand))
    raise ValueError(node)


def _literal(node: ast.expr) -> Any:
    return _CONSTANTS[node.id] if isinstance(node, ast.Name) and node.id in _CONSTANTS else ast.literal_eval(node)
