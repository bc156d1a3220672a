"""Finds powers that are conferred with no modal verb: "Power is delegated to the Board to …"."""

import re

from docuclear.analysis.extraction.obligations.actors.recogniser import PartyRecogniser
from docuclear.analysis.extraction.obligations.qualifiers import Qualifiers
from docuclear.analysis.extraction.records import Obligation
from docuclear.analysis.extraction.text.sentences import masked, trimmed

_DELEGATED = re.compile(
    r"(?:The )?[Pp]owers? (?:is|are) (?:hereby )?(?:delegated to|conferred (?:up)?on) (?P<holder>[^,;]{1,80}?) to "
)
_CONFERRED = re.compile(
    r"The (?:powers? to (?P<action>.{1,400}?)|(?P<power>(?:delegations? of )?powers? referred to .{1,400}?))"
    r" (?:is|are|shall be) (?:hereby )?(?:delegated to|conferred (?:up)?on) "
)
_LIMIT = re.compile(r"\b(?:subject to|for a period) ")


def confers_power(text: str) -> bool:
    return "ower" in text and (" delegated to " in text or " conferred " in text)


def conferred_power(sentence: str, parties: PartyRecogniser) -> Obligation | None:
    mask = masked(sentence)
    if found := _DELEGATED.match(mask):
        holder = parties.party_named_by(sentence[slice(*found.span("holder"))])
        action, terms = sentence[found.end() :], ""
    elif found := _CONFERRED.match(mask):
        holder = parties.party_at_start(sentence[found.end() :])
        named = sentence[slice(*found.span("action" if found["action"] else "power"))]
        action = named if found["action"] else f"exercise the {named}"
        limit = _LIMIT.search(mask, found.end())
        terms = sentence[limit.start() :] if limit else ""
    else:
        return None
    if holder is None:
        return None
    qualifiers = Qualifiers()
    qualifiers.read_aside(terms)
    action = qualifiers.read_action(trimmed(action))
    conditions, exceptions = tuple(qualifiers.conditions), tuple(qualifiers.exceptions)
    return Obligation(holder.name, "may", action, conditions, exceptions, actor_terms=holder.terms)
