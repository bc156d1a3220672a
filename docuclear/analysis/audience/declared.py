"""Which of an act's kinds of party someone means by a role that it gives in its own words."""

import re
from collections.abc import Collection

from docuclear.analysis.audience.mentions import party_named
from docuclear.analysis.audience.parties import MAKERS, PartyKind


def parties_meant(role: str, known: Collection[PartyKind]) -> list[PartyKind]:
    """A short name stands for the act's full one: "wallet provider" for "provider of digital identity wallets"."""
    if (party := party_named(role)) is None:
        return []
    fuller = [party] if party in known else [each for each in known if party.qualifiers and party.covers(each)]
    found = [each for each in fuller if not any(other != each and other.covers(each) for other in fuller)]
    # People call themselves an online platform where the act says "provider of an online platform".
    found += [each for each in known if each.head in MAKERS and each.qualifiers == {party.head, *party.qualifiers}]
    short = party_named(re.split(r" (?:in|with|for|under) ", role)[0])  # "legal entity in the private sector"
    return sorted(found, key=in_order) or ([short] if short and short in known else [])


def in_order(party: PartyKind) -> tuple[str, list[str]]:
    """A sort key, so that a result never depends on the order of a set."""
    return party.head, sorted(party.qualifiers)
