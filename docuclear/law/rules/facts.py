"""The facts that rules ask about, and their types."""

import re
from typing import Any, Literal

from msgspec import Struct

from docuclear.base.errors import InputError
from docuclear.base.names import did_you_mean, plain_name
from docuclear.base.values import to_boolean, to_certain_date, to_typed_number, two_readings

Value = bool | int | float | str | list[str]  # a date is ISO text, which sorts as dates do
_NOT_KNOWN = {"", "?", "~", "null", "unknown", "not known", "don't know", "don’t know", "unsure", "tbc"}
_NOT_KNOWN |= {"not sure", "tbd", "n/a", "-", "–", "—"}
_UNIT = re.compile("[%£€$¥]|GBP|EUR|USD", re.IGNORECASE)


class _UnknownOptionError(ValueError):
    def __init__(self, option: str, options: tuple[str, ...]) -> None:
        super().__init__(", ".join(options))  # like the parsers' errors, it says what was expected
        self.hint = did_you_mean(plain_name(option), options)


class Fact(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    question: str
    type: Literal["boolean", "number", "text", "date", "choice", "choices", "list"] = "boolean"
    options: tuple[str, ...] = ()
    help: str | None = None
    whole: bool = False  # this and the next two apply to a number only
    minimum: float | None = None
    maximum: float | None = None
    scope: Literal["system", "organisation"] = "system"  # who answers it, where a customer names systems
    shared_if: Literal["yes", "no"] | None = None  # the one answer that a system takes from the organisation
    defaults_to: str | None = None  # the fact whose choices a system takes, unless it gives its own
    one_each: bool = False  # a system seldom has more than one of these choices

    def __post_init__(self) -> None:
        if self.shared_if and (self.type, self.scope) != ("boolean", "system"):
            raise ValueError("`shared_if` goes with a yes or no that each system gives. Remove it.")
        if (self.defaults_to or self.one_each) and (self.type, self.scope) != ("choices", "system"):
            raise ValueError("`defaults_to` and `one_each` go with choices that each system makes. Remove them.")
        if self.type != "number" and (self.whole or self.minimum is not None or self.maximum is not None):
            raise ValueError(
                "`whole`, `minimum` and `maximum` go with `type: number`. Remove them, or change the type."
            )
        if self.minimum is not None and self.maximum is not None and self.minimum > self.maximum:
            raise ValueError("`minimum` is above `maximum`. Correct one of them.")

    def is_shared(self, value: Value) -> bool:
        """Whether this answer of the organisation's holds for each of its systems."""
        return self.scope == "organisation" or (self.shared_if is not None and shown(value) == self.shared_if)

    def accept(self, name: str, given: Any, separators: str = ".") -> Value | None:
        """Reads an answer, and refuses a number that is impossible, or ambiguous for one of the `separators`."""
        value = self.read(name, given)
        if problem := self.number_problem(given, value, separators):
            raise InputError(f"The fact {name} is {str(given).strip()!r}, {problem}")
        return value

    def number_problem(self, given: Any, value: Value | None, separators: str = ".") -> str | None:
        """Why a number cannot be accepted, as the end of a message. None if it can."""
        if self.type != "number" or not isinstance(value, int | float):
            return None
        if self.minimum is not None and value < self.minimum:
            return f"but cannot be less than {self.minimum:g}."
        if isinstance(given, str) and (readings := two_readings(given, separators)):
            unambiguous = [text for text in readings if text.isdigit() or not self.whole]
            return f"which can be read in two ways. Write {' or '.join(unambiguous)}."
        if self.maximum is not None and value > self.maximum:
            return f"but cannot be more than {self.maximum:g}."
        if self.whole and (value != int(value) or _UNIT.search(str(given))):
            return "but is a count. Write a whole number, such as 1200."
        return None

    def read(self, name: str, given: Any) -> Value | None:
        """The typed value, or None where a person said that they do not know."""
        if given is None or (self.type == "boolean" and isinstance(given, bool)):
            return given  # most of a profile, which each run reads again
        parts = given if isinstance(given, list) else [given]
        words = {"" if part is None else str(part).strip().lower() for part in parts}
        if (words - set(self.options)) & _NOT_KNOWN:  # one blank item must not turn a list into "none of these"
            return None
        text = re.sub("[\xa0\u202f]", " ", str(given).strip())
        try:
            return self._typed(given if isinstance(given, list) else text)
        except ValueError as error:
            written = ", ".join(map(str, given)) if isinstance(given, list) else text
            hint = error.hint if isinstance(error, _UnknownOptionError) else ""
            raise InputError(f"The fact {name} is {written!r}, but takes {error}.{hint}") from None

    def _option(self, given: str) -> str:
        if plain_name(given) not in self.options:
            raise _UnknownOptionError(given, self.options)
        return plain_name(given)

    def _typed(self, given: str | list[Any]) -> Value:
        if self.type == "list":
            items = map(str, given) if isinstance(given, list) else re.split(r"[,;|\n]", given)
            return sorted({" ".join(item.split()) for item in items if plain_name(item) not in ("", "none", "[]")})
        if self.type == "choices":
            parts = map(str, given) if isinstance(given, list) else re.split(r"[,;|\n]", given)
            return sorted({self._option(part) for part in parts if plain_name(part) not in ("", "none", "[]")})
        if isinstance(given, list):
            raise ValueError("one value, not a list")
        match self.type:
            case "boolean":
                return to_boolean(given)
            case "number":
                return to_typed_number(given)
            case "date":
                return to_certain_date(given).isoformat()
            case "choice":
                return self._option(given)
        return given


def shown(value: Value | None) -> str:
    """A value as a person would type it."""
    if isinstance(value, list):
        return ", ".join(value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "unknown" if value is None else str(value)


GENERAL_FACTS = {
    "name": Fact("What is the organisation called?", "text"),
    "sector": Fact("Which sector is it in?", "text", scope="organisation"),
    "country": Fact("In which country is it established?", "text", scope="organisation"),
    "description": Fact("What does it do?", "text"),
    "employees": Fact("How many people does it employ?", "number", whole=True, minimum=0, scope="organisation"),
    "offers_in_eu": Fact(
        "Do you offer goods or services to people in the EU, or monitor what they do there?", scope="organisation"
    ),
    "offers_in_uk": Fact(
        "Do you offer goods or services to people in the UK, or monitor what they do there?", scope="organisation"
    ),
    "acts_as": Fact(
        "Which roles does it have, as the acts that it follows name them?",
        "list",
        help="For example: qualified trust service provider. List every role, as it is taken to have no other.",
    ),
    "agent_memory": Fact("May the judge read this profile, to weigh notable changes against it?", scope="organisation"),
}
