"""Follows a subject back, within its article or section, to the words that brought it in, and so to a party."""

import re

from docuclear.analysis.extraction.obligations.actors.recogniser import PartyRecogniser
from docuclear.analysis.extraction.obligations.addressees.duties import (
    Addressee,
    DutyIndex,
    addressee_of,
    is_supervisor,
)
from docuclear.analysis.extraction.obligations.addressees.mentions import introducer, possible_bearers
from docuclear.analysis.extraction.obligations.addressees.topic import Topic
from docuclear.analysis.extraction.records import Obligation
from docuclear.documents.document import Provision

_PRONOUNS = ("it", "they", "this")
_ARTICLE = re.compile(r"\b(?:[Aa]n?|[Tt]he|[Aa]ny|another) (?=[^,;()]{1,60}$)")
_CLAUSE_OPENING = re.compile(r"\b(?:Where|If|When|where|if|when|and) ")
# These are made by the party that follows them: "a request of the seller".
_MADE_BY = ("request", "application", "complaint", "appeal", "decision", "discussion")


def by_noun(position: int, topic: Topic, index: DutyIndex, holder: Provision) -> Addressee | None:
    """For "that report" or "it": whoever was last said, within `holder`, to make one."""
    earlier = index.addressed(holder.key, position)
    if topic.subject.lower() in _PRONOUNS:
        return addressee_of(earlier[-1:], "context") if earlier and earlier[-1] is index.duties[position - 1] else None
    # "That report" is the last one. "The report", paragraphs later, is the one that the article is about.
    is_nearest = topic.is_anaphoric or topic.is_legal_instrument or holder.citation != holder.unit
    source = introducer(topic.noun, possible_bearers(earlier[::-1] if is_nearest else earlier, topic))
    return addressee_of([source], "context") if source else None


def by_maker(duty: Obligation, topic: Topic, index: DutyIndex, parties: PartyRecogniser) -> Addressee | None:
    """For "such a request", after "upon a request of the seller"."""
    if topic.noun not in _MADE_BY:
        return None
    made_by = re.compile(rf"\b{topic.noun}s? (?:of|by|from) ")
    for words in (topic.subject, index.provisions[duty.provision or ""].text.partition(duty.quote)[0]):
        for found in made_by.finditer(words):
            if party := parties.party_at_start(words[found.end() :]):
                return Addressee(party.name, party.terms, "context", duty.citation)
    return None


def by_place(position: int, topic: Topic, index: DutyIndex) -> Addressee | None:
    """The party of the lead-in, or of the sentence before in the same paragraph."""
    duty = index.duties[position]
    *holders, unit = index.within_unit(duty.provision)
    for holder in holders or [unit]:
        earlier = possible_bearers(index.addressed(holder.key, position), topic)
        if lead_in := [other for other in earlier if other.provision == holder.key != duty.provision]:
            return addressee_of(lead_in[-1:], "lead-in")
        if earlier and earlier[-1].provision == duty.provision:
            return addressee_of(earlier[-1:], "context")
    return None


def by_sole_party(duty: Obligation, topic: Topic, index: DutyIndex) -> Addressee | None:
    """The only party that the article binds. A supervisor is often that party in an article about others."""
    unit = index.within_unit(duty.provision)[-1]
    bound = possible_bearers((other for other in index.addressed(unit.key) if other.modality != "may"), topic)
    if not bound or not all(set(other.actor_terms) <= set(bound[0].actor_terms) for other in bound):
        return None
    is_in_heading = any(term[:-1] in (unit.heading or "").lower() for term in bound[0].actor_terms)
    return addressee_of(bound[:1], "context") if is_in_heading or not is_supervisor(bound[0].actor_terms) else None


def by_condition(duty: Obligation, parties: PartyRecogniser) -> Addressee | None:
    """For "Where a risk arises and the seller learns of it, it shall"."""
    condition = duty.quote.partition(f", {duty.actor} ")[0]
    named = (parties.party_at_start(condition[found.end() :]) for found in _CLAUSE_OPENING.finditer(condition))
    party = next(filter(None, named), None) if condition != duty.quote else None
    return Addressee(party.name, party.terms, "wording", None) if party else None


def by_letter(duty: Obligation, index: DutyIndex, parties: PartyRecogniser) -> Addressee | None:
    """For "A must not": the party that the section introduces as "an employer (A)"."""
    label = re.compile(rf" \([“\"]?{duty.actor}[”\"]?\)")
    found = None
    for provision in index.unit_provisions(index.within_unit(duty.provision)[-1]):
        named = label.search(provision.text)
        for article in _ARTICLE.finditer(provision.text[: named.start()]) if named else ():
            if party := parties.party_at_start(article.string[article.start() :]):
                found = Addressee(f"{party.name} ({duty.actor})", party.terms, "context", provision.citation)
                break
        if provision.key == duty.provision:
            break
    return found
