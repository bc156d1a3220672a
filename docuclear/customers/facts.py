"""An organisation's facts as a person gives them, in a file or on the command line, and their typed values."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from docuclear.base.errors import InputError
from docuclear.base.names import did_you_mean, plain_name
from docuclear.base.spreadsheets.rows import Cell, heading_key, raise_problems
from docuclear.law.rules.facts import Fact, Value

_TYPO = 0.85  # how like a known name an unknown one must be to count as a typing mistake


class FactInput(NamedTuple):
    name: str
    value: Any  # a `Cell`, where it comes from a sheet
    place: str | None = None


class TypedFacts(NamedTuple):
    facts: dict[str, Value | None]
    warnings: list[str]


def typed_facts(given: Sequence[FactInput], known: Mapping[str, Fact]) -> TypedFacts:
    """Reports every mistake at once. A name that is like no known one is kept as text, for a pack yet to come."""
    typed, problems = TypedFacts({}, []), []
    spellings = {heading_key(name): name for name in known}
    for written, value, place in given:
        name = plain_name(written) if plain_name(written) in known else None
        name = name or spellings.get(heading_key(written), plain_name(written))
        try:
            if name not in known and (close := get_close_matches(name, known, n=1, cutoff=_TYPO)):
                raise InputError(f"'{written.strip()}' is not a fact. Did you mean '{close[0]}'?")
            read = _typed(name, value, known.get(name))
            if typed.facts.setdefault(name, read) != read:
                raise InputError(f"The fact {name} is given twice, with different values.")
            if name not in known and read is not None:
                typed.warnings.append(f"No rule uses the fact '{name}', which is kept.{did_you_mean(name, known)}")
        except InputError as error:
            problems.append(f"{place}: {error}" if place else str(error))
    raise_problems(problems)
    return typed


def _typed(name: str, value: Any, fact: Fact | None) -> Value | None:
    if not name:
        raise InputError("A value has no fact's name beside it.")
    ambiguous = "."  # in much of Europe it stands between thousands
    if isinstance(value, Cell):
        # A file that is separated by ";" hints at a decimal comma.
        value, ambiguous = value.checked_text(), "" if value.is_typed else ".," if value.separator == ";" else "."
    parts = value if isinstance(value, list) else [value]
    if any(isinstance(part, list | dict | tuple) for part in parts):
        raise InputError(f"'{name}' holds facts of its own. Give each fact at the top level, as in 'employees: 40'.")
    if fact:
        return fact.accept(name, value, ambiguous)
    return [str(part) for part in value] if isinstance(value, list) else Fact("", "text").read(name, value)
