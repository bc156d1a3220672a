"""What is known of someone's roles, and how surely one of them fits a party that an act names."""

from typing import NamedTuple


class TermAnswer(NamedTuple):
    """Whether one of the act's terms fits someone."""

    term: str
    holds: bool | None
    missing: tuple[str, ...] = ()  # the facts that would settle it


class Roles(NamedTuple):
    """All that the analysis knows of a customer, or of one of its systems."""

    declared: tuple[str, ...] = ()  # in its own words
    derived: tuple[TermAnswer, ...] = ()  # from its facts, by a rule pack
    subjects: tuple[TermAnswer, ...] = ()  # the things that it deals with, or does not, likewise

    @property
    def says_anything(self) -> bool:
        return bool(self.declared) or any(answer.holds for answer in self.derived)


class RoleMatch(NamedTuple):
    role: str  # the customer's role that fits, or the one that it may have
    is_certain: bool = True
    missing: tuple[str, ...] = ()  # the facts that would settle it; without them, it is for `declared` to say
    unnamed: str | None = None  # a declared role that the act never names, and which may be this one
