"""Which names a test uses, directly or through its fixtures and the other code in `tests/`. It runs none of them."""

import inspect
from functools import cache, partial
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

_TESTS = str(Path(__file__).parents[1])


def names_used_by(item):
    """Fixtures, globals, attributes, and the modules of helpers. It errs towards too many: a class counts whole."""
    definitions = getattr(getattr(item, "_fixtureinfo", None), "name2fixturedefs", {})
    fixtures = (each.func for name, group in definitions.items() if not name.startswith("_") for each in group)
    parameters = getattr(getattr(item, "callspec", None), "params", {}).values()
    function = getattr(item, "function", None)
    roots = _helpers_in([function, *fixtures, *parameters])
    decorators = {"hypothesis"} if hasattr(function, "hypothesis") else set()
    return decorators.union(definitions, *map(_names_reached_from, roots))


@cache
def _names_reached_from(root):
    names, seen, waiting = set(), {root}, [root]
    while waiting:
        own_names, helpers = _direct_uses(waiting.pop())
        names |= own_names
        waiting += helpers - seen
        seen |= helpers
    return names


@cache
def _direct_uses(function):
    names = set(_names_in(function.__code__))
    values = [function.__globals__.get(name) for name in names]
    values += [vars(module).get(name) for module in values if isinstance(module, ModuleType) for name in names]
    return names | {Path(function.__code__.co_filename).stem}, set(_helpers_in(values))


def _names_in(code):
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _helpers_in(values):
    """The functions written in `tests/` that these values are, wrap or have as methods."""
    for value in values:
        if isinstance(value, type):
            ours = (base for base in value.__mro__ if base.__module__.startswith("tests."))
            yield from _helpers_in(member for base in ours for member in vars(base).values() if member is not base)
        elif isinstance(value, partial | property):
            yield from _helpers_in([value.func if isinstance(value, partial) else value.fget])
        elif hasattr(value, "hypothesis") and isinstance(value, FunctionType):
            yield from _helpers_in([value.hypothesis.inner_test])
        elif callable(value) and _is_written_in_tests(function := inspect.unwrap(value)):
            yield function
        elif type(value).__module__.startswith("tests."):
            yield from _helpers_in([type(value)])


def _is_written_in_tests(value):
    return isinstance(value, FunctionType) and value.__code__.co_filename.startswith(_TESTS)
