"""Which of an act's kinds of party someone means by a role that it gives in its own words."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from docuclear.analysis.audience.mentions import mentions_in, party_named
from docuclear.analysis.audience.parties import MAKERS, PUBLIC_HEADS, PartyKind

_ACRONYM = re.compile(r"\b([A-Z]{3,6}|[b-df-hj-np-tv-xz]{3,6})s?\b")
_MORE_ABOUT_IT = re.compile(r" (?:in|with|for|under|to|of an?) ")


class PartyNames(NamedTuple):
    """What a role is looked up in."""

    written: Mapping[PartyKind, str]  # every kind of party that the act names or defines, with its usual name
    subject: frozenset[str] = frozenset()  # the stems of the act's title
    things: frozenset[frozenset[str]] = frozenset()  # defined kinds of product or service, whose providers it binds

    def meant_by(self, role: str) -> list[PartyKind]:
        found = self._named(role) or self._named(_ACRONYM.sub(self._spelt_out, role)) or self._named_within(role)
        party = party_named(role)
        return found or ([party] if party and party.head in MAKERS and party.qualifiers in self.things else [])

    def _named(self, role: str) -> list[PartyKind]:
        """A short name stands for the act's full one: "wallet provider" for "provider of digital identity wallets"."""
        if (party := party_named(role)) is None:
            return []
        known = self.written
        fuller = [party] if party in known else [each for each in known if party.qualifiers and party.covers(each)]
        found = [each for each in fuller if not any(other != each and other.covers(each) for other in fuller)]
        # People call themselves an online platform where the act says "provider of an online platform".
        found += [each for each in known if each.head in MAKERS and each.qualifiers == {party.head, *party.qualifiers}]
        plain = PartyKind(party.head, party.qualifiers - self.subject)  # a data protection act leaves "data" unsaid
        return sorted(found, key=in_order) or ([plain] if plain in known else [])

    def _named_within(self, role: str) -> list[PartyKind]:
        """As the act's own sentences are read: "legal entity in the private sector", "controller and processor"."""
        found = [each.party.identity for each in mentions_in(_MORE_ABOUT_IT.split(role.casefold())[0])]
        is_whole = len(found) > len(re.findall(r" (?:and|or) ", role))
        is_vague = any(each.head in PUBLIC_HEADS and not each.qualifiers for each in found)
        return found if is_whole and not is_vague and all(each in self.written for each in found) else []

    def _spelt_out(self, acronym: re.Match[str]) -> str:
        """Only if one run of words in the names fits. A word may give two letters, as in "GPAI" and "EUDI"."""
        first, *rest = list(acronym[1].lower())
        names = "\n".join(self.written.values()).lower()
        if re.search(rf"\b{acronym[1].lower()}s?\b", names):
            return acronym[0]
        for joint in (r"\w* ", r"(?:\w* )?"):
            pattern = rf"\b{first}{''.join(joint + letter for letter in rest)}\w*"
            runs = [run for run in re.findall(pattern, names) if len(run.split()) >= max(len(rest), 3)]
            if runs:
                return min(runs) if len(set(map(party_named, runs))) == 1 else acronym[0]
        return acronym[0]


def in_order(party: PartyKind) -> tuple[str, list[str]]:
    """A sort key, so that a result never depends on the order of a set."""
    return party.head, sorted(party.qualifiers)
