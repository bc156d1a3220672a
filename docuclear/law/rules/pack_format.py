"""Reads one pack's YAML into rules, or lists all that is wrong with it."""

import keyword
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Struct

from docuclear.base.errors import InputError
from docuclear.base.names import checked_id, checked_regime, plain_name
from docuclear.base.redaction import entry_key
from docuclear.base.yaml_files import converted, parse_yaml
from docuclear.law.rules.conditions import check_test, parse_condition, tests_in
from docuclear.law.rules.facts import Fact
from docuclear.law.rules.records import Cite, Rule, Severity, Start

_Text = Annotated[str, msgspec.Meta(pattern=r"\S")]


class _WrittenCite(Struct, forbid_unknown_fields=True):
    citation: _Text
    act: _Text | None = None
    pin: str | None = None
    purpose: Literal["duty", "date"] = msgspec.field(default="duty", name="for")


class _WrittenRule(Struct, forbid_unknown_fields=True):
    id: str
    title: _Text
    cites: _Text | Annotated[list[_Text | _WrittenCite], msgspec.Meta(min_length=1)]
    applies_when: _Text
    applies_from: date | Annotated[list[Start], msgspec.Meta(min_length=1)]
    met_when: _Text
    severity: Severity
    recommendation: _Text


class _WrittenPack(Struct, forbid_unknown_fields=True):
    regime: str
    rules: list[Any]
    act: _Text | None = None
    title: str = ""
    facts: dict[str, Any] = {}
    conditions: dict[str, str] = {}


@dataclass
class Pack:
    """`facts` and `conditions` hold those that it inherits too."""

    name: str
    facts: dict[str, Fact]
    conditions: dict[str, str]
    rules: list[Rule] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @contextmanager
    def noting(self, place: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problems.append(f"{place}{place and ': '}{error}")


def read_pack(name: str, text: str, facts: Mapping[str, Fact], conditions: Mapping[str, str]) -> Pack:
    pack = Pack(name, dict(facts), dict(conditions))
    with pack.noting(""):
        written = converted(parse_yaml(text), _WrittenPack)
        regime = checked_regime(written.regime)
        _declare(pack, written)
        for position, entry in enumerate(written.rules, start=1):
            with pack.noting(f"rule {entry.get('id', position) if isinstance(entry, dict) else position}"):
                pack.rules.append(_rule(pack, converted(entry, _WrittenRule), regime, written.act))
    return pack


def _declare(pack: Pack, written: _WrittenPack) -> None:
    for name, entry in written.facts.items():
        with pack.noting(f"fact {name}"):
            fact = converted(entry, Fact)
            if fact.type.startswith("choice") != bool(fact.options):
                raise InputError("the types choice and choices need `options`, and no other type takes them")
            if wrong := [option for option in fact.options if option != plain_name(option) or option == "none"]:
                raise InputError(f"write each option in lower case, with '_' between words, and not as {wrong[0]!r}")
            earlier = pack.facts.setdefault(_checked_name(name), fact)
            if name in pack.conditions or (earlier.type, earlier.options) != (fact.type, fact.options):
                raise InputError("another pack gives this name another meaning: choose a new one")
    for name, condition in written.conditions.items():
        with pack.noting(f"condition {name}"):
            if _checked_name(name) in pack.facts or name in pack.conditions:
                raise InputError("a fact or another pack's condition has this name: choose a new one")
            pack.conditions[name] = _one_line(condition)
    for name in written.conditions:
        with pack.noting(f"condition {name}"):
            list(_names_used(pack, pack.conditions.get(name, "always"), (name,)))


def _rule(pack: Pack, written: _WrittenRule, regime: str, act: str | None) -> Rule:
    starts = [Start(written.applies_from)] if isinstance(written.applies_from, date) else written.applies_from
    if all(parse_condition(start.when) is not True for start in starts):
        raise InputError("applies_from needs one date with no `when`, for everyone else")
    texts = [written.applies_when, *(start.when for start in starts), written.met_when]
    used = dict.fromkeys(name for text in texts for name in _names_used(pack, text))
    cites = [written.cites] if isinstance(written.cites, str) else written.cites
    return Rule(
        id=checked_id(written.id, "rule"),
        pack=pack.name,
        regime=regime,
        title=_one_line(written.title),
        cites=tuple(_cite(_WrittenCite(cite) if isinstance(cite, str) else cite, act) for cite in cites),
        applies_when=_one_line(written.applies_when),
        applies_from=tuple(starts),
        met_when=_one_line(written.met_when),
        severity=written.severity,
        recommendation=_one_line(written.recommendation),
        conditions={name: pack.conditions[name] for name in used if name in pack.conditions},
        facts={name: pack.facts[name] for name in used if name in pack.facts},
    )


def _cite(written: _WrittenCite, packs_act: str | None) -> Cite:
    if not (act := written.act or packs_act):
        raise InputError(f"say which act {written.citation} is in: give the pack or the citation an `act`")
    # An act may be named by its address, and a rule is shown to customers and their auditors.
    return Cite(entry_key(_one_line(act)), _one_line(written.citation), written.pin or None, written.purpose == "date")


def _names_used(pack: Pack, condition: str, within: tuple[str, ...] = ()) -> Iterator[str]:
    for test in tests_in(parse_condition(condition)):
        check_test(test, pack.facts, pack.conditions)
        if test.name in within:
            raise InputError(f"{test.name} is defined by itself, through {' → '.join(within)}")
        yield test.name
        if test.name in pack.conditions:
            yield from _names_used(pack, pack.conditions[test.name], (*within, test.name))


def _checked_name(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or keyword.iskeyword(name) or isinstance(parse_condition(name), bool):
        raise InputError("a name is lower-case letters, digits and '_', and is not a word such as `and` or `always`")
    return name


def _one_line(text: str) -> str:
    return " ".join(text.split())
