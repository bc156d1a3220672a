"""The duties that another party's right or duty implies."""

import re

from msgspec.structs import replace

from docuclear.analysis.extraction.obligations.actors.recogniser import PartyRecogniser
from docuclear.analysis.extraction.records import Obligation
from docuclear.analysis.extraction.text.lexicon import PARTY_VERBS

_RIGHT = re.compile(r"\b(?:right|entitled) to\b")
_CLAIM = re.compile(r"(?:obtain|receive|request|recover|claim back)\b(?: [\w-]+){0,4}? from ")
_MUST_IMPOSE = re.compile(r"(?:ensure|require|provide) that(?:, [^,]{1,160},)? (?P<clause>.+)")
_VERBS = PARTY_VERBS | {"establish", "put", "comply", "ensure"}
_SUBJECT_ENDS = re.compile(r"\b(?:is|are|has|have|may|can|who|which|that|to(?! in\b))$")
_MAX_SUBJECT_WORDS = 12


def correlative_of(duty: Obligation, parties: PartyRecogniser) -> Obligation | None:
    if duty.actor_is_inferred or not duty.actor_terms:
        return None
    if duty.modality == "may":
        return _answering_duty(duty, parties)
    return (
        _duty_to_be_imposed(duty, parties) if (duty.modality, duty.actor_terms) == ("must", ("member state",)) else None
    )


def _answering_duty(right: Obligation, parties: PartyRecogniser) -> Obligation | None:
    """A right "to obtain from the seller a receipt" is a duty of the seller."""
    claim = _CLAIM.match(right.action)
    party = parties.party_at_start(right.action[claim.end() :]) if claim else None
    if party is None or (right.quote and not _RIGHT.search(right.quote) and " may " in right.quote):
        return None
    return replace(
        right,
        actor=party.name,
        modality="must",
        action=f"honour the right of the {right.actor_terms[0]} to {right.action}",
        actor_terms=party.terms,
        actor_is_inferred=True,
        actor_basis="right",
        actor_source=right.citation,
    )


def _duty_to_be_imposed(duty: Obligation, parties: PartyRecogniser) -> Obligation | None:
    """A directive binds others through national law: "Member States shall ensure that employers keep records"."""
    imposed = _MUST_IMPOSE.match(duty.action)
    party = parties.party_at_start(imposed["clause"]) if imposed else None
    if imposed is None or party is None:
        return None
    words = imposed["clause"].split(" ")
    for count in range(len(party.name.split()), min(len(words), _MAX_SUBJECT_WORDS + 1)):
        subject = " ".join(words[:count])
        if _SUBJECT_ENDS.search(subject) and not subject.endswith("referred to"):
            return None
        has_modal = words[count].rstrip(",") in ("must", "shall")
        if has_modal and words[count + 1 : count + 2] in (["not"], ["be"], ["have"], []):
            return None
        if (has_modal or words[count] in _VERBS) and (bound := parties.party_named_by(subject, "act")):
            return replace(
                duty,
                actor=bound.name,
                action=" ".join(words[count + has_modal :]),
                actor_terms=bound.terms,
                actor_is_inferred=True,
                actor_basis="national law",
                actor_source=duty.citation,
            )
    return None
