"""Finds the main clauses of a sentence that have a modal verb, and the subject of each.

Everything here works on masked text, so that a comma or a verb inside brackets is not seen.
"""

import re
from dataclasses import dataclass

from docuclear.extraction.parties import opens_with_party
from docuclear.extraction.sentences import Span, comma_spans, holds_any
from docuclear.extraction.vocabulary import CONJUNCTIONS, DETERMINERS, OPENERS, PRONOUNS, SUBORDINATORS

_MODAL = re.compile(
    r"\b(?:shall|must|should|may|(?:is|are)(?= (?:not )?(?:required|obliged|entitled|empowered|permitted|allowed) to\b"
    r"| prohibited\b)|ha(?:s|ve)(?= (?:the|a) (?:right|right not|power|duty) to\b))\b"
)
_MODAL_HINTS = ("shall", "must", "may", "should", "ed to", "prohibited", "right ", "power to", "duty to")
_BINDING = ("shall", "must")
_SHARES_SUBJECT = re.compile(r"(?:,? (?:and|or|but|and/or|nor)(?: also| then|,? \w+ [^,]{1,120},)?|[,;])\s*$")
_SUBORDINATE = re.compile(
    r"\b(?:(?:that|which|who|as|what)(?:,[^,]{1,80},)?"
    r"|(?:that|which|whom|where|when|if|whether|how|what|as|unless|because)"
    r" (?P<subject>it|they|he|she|you|we|there|(?:\w+ ){0,3}?\w+))\s*$",
    re.IGNORECASE,
)
_RELATIVE = re.compile(r"(?:\b(?:the|an?) (?:[\w-]+ ){0,3}[\w-]+)?,? (?:which|who)\s*$")
_JOINT = re.compile(r"(,? (?:and|but|or),?|, in which case,?|, whereupon|, (?:save|except) that) ")
_NUMBERING = re.compile(r"\s*(?:(?:\d{1,3}[a-z]?\.|\(\w{1,4}\)|[—–•-]|and|or|[Bb]ut)\s+)*")
_FINITE_VERB = re.compile(r"\b(?:is|are|has|have|was|were|does|do|considers|finds|applies|fails|includes)\b")
_LINK = re.compile(r"\b(?:that|which|who|whom|whose|where|when|if|as|unless|whether|how|it|they|once|after|before)\b")
_LAST_NOUN_PHRASE = re.compile(r"\b(?:it|they|he|she|you|we|(?:the|that|an?) (?:(?!the )[\w-]+ ){0,3}[\w-]+)\s*$")
_TIME_FIRST = re.compile(
    r"(?:\w+ ){1,3}(?:days?|weeks?|months?|years?)\b(?:,| after| before| from| at| and| thereafter)"
)
_TAIL = 160  # how far before a modal verb its grammar is looked for


@dataclass(slots=True)
class Clause:
    preamble: Span  # what comes before the subject: "Where a risk arises,"
    subject: Span
    modal: Span
    end: int


def has_modal(text: str) -> bool:
    return holds_any(text, _MODAL_HINTS) and _MODAL.search(text) is not None


def find_clauses(sentence: str) -> list[Clause]:
    clauses: list[Clause] = []
    after_subordinate = False
    for modal in _MODAL.finditer(sentence):
        previous = clauses[-1] if clauses else None
        before = sentence[max(0, modal.start() - _TAIL) : modal.start()]
        binding = modal[0] in _BINDING
        if after_subordinate and not binding and before.endswith((" and ", " or ")):
            continue
        if previous is None and _is_inside_condition(sentence, modal):
            after_subordinate = True
            continue
        clause = _next_clause(sentence, modal, previous, before, binding)
        after_subordinate = clause is None
        if clause:
            clauses.append(clause)
    return clauses


def _next_clause(text: str, modal: re.Match[str], previous: Clause | None, before: str, binding: bool) -> Clause | None:
    floor = previous.modal[1] if previous else 0
    if previous and binding and (relative := _RELATIVE.search(before)):
        start = max(floor, modal.start() - len(relative[0]))
        if not opens_with_party(relative[0]):
            return None
        comma = text.rfind(" wh", start, modal.start())
        previous.end = comma
        return Clause((start, start), (start, comma), modal.span(), len(text))
    if _is_subordinate(before, binding):
        return None
    shared = _SHARES_SUBJECT.search(before) if previous else None
    # After a bare comma, "shall" may close an aside in a new clause: "and the Board, once told, shall".
    if (
        previous
        and shared
        and (shared[0].strip() != "," or (binding and not _JOINT.search(text, floor, modal.start())))
    ):
        previous.end = max(floor, modal.start() - len(shared[0]))
        return Clause(previous.preamble, previous.subject, modal.span(), len(text))
    cut = max(text.rfind(";", floor, modal.start()), text.rfind(": ", floor, modal.start()))
    if previous is None or cut >= 0:
        clause = _opening_at(text, cut + 1, modal)
        if previous and clause:
            previous.end = cut
        return clause
    for joint in _likeliest_joints(text, floor, modal.start()):
        clause = _opening_at(text, joint.end(), modal)
        if clause and (binding or _names_someone(text[slice(*clause.subject)])):
            previous.end = joint.start()
            if clause.preamble[0] == clause.preamble[1]:
                clause.preamble = previous.preamble
            return clause
    return None


def _is_inside_condition(sentence: str, modal: re.Match[str]) -> bool:
    """As "may" is in "Where a fault may cause harm, the provider shall": the main clause is still to come."""
    if _first_word(sentence) not in SUBORDINATORS or not (following := _MODAL.search(sentence, modal.end())):
        return False
    between = sentence[modal.end() : following.start()]
    _, comma, subject = between.rpartition(", ")
    is_joined = ";" in between or re.search(r"\b(?:and|but|which|who)\b", subject) or modal[0] == "shall"
    return bool(comma) and not is_joined and _opens_noun_phrase(subject)


def _is_subordinate(before: str, binding: bool) -> bool:
    """As in "risks that may arise" and "the measures which the provider must take"."""
    found = _SUBORDINATE.search(before, max(0, len(before) - 100))
    if not found:
        return False
    subject = (found["subject"] or "").lower()
    if not subject or subject in PRONOUNS or subject == "there":
        return not before.strip().istitle()  # but a sentence may open with "That shall"
    if found[0].lower().startswith("that ") and before[: found.start()].rstrip()[-1:] in ("", ",", ";", "—"):
        return False  # "that authority shall"
    last_word = subject.split()[-1]
    opens_as_noun = subject.split()[0] in DETERMINERS or last_word == subject
    return not binding and opens_as_noun and opens_with_party(last_word) and not _FINITE_VERB.search(subject)


def _likeliest_joints(text: str, start: int, end: int) -> list[re.Match[str]]:
    """Where a new clause could begin: after a comma and a conjunction, or failing that the last conjunction."""
    joints = [
        joint
        for joint in _JOINT.finditer(text, max(start, end - 3 * _TAIL), end)
        if _first_word(text[joint.end() : end]) in OPENERS or _opens_noun_phrase(text[joint.end() : end])
    ]
    return sorted(joints, key=lambda joint: (not joint[0].startswith(","), -joint.start()))[:1]


def _opening_at(text: str, start: int, modal: re.Match[str]) -> Clause | None:
    """Divides what stands before the modal verb into a preamble and a subject."""
    numbering = _NUMBERING.match(text, start, modal.start())
    start = numbering.end() if numbering else start
    lead = text[start : modal.start()]
    parts = comma_spans(lead)
    if not parts:
        return None
    subject = _subject_start(lead, parts) if _is_preamble(lead) else 0
    if subject is None or _has_own_verb(lead[subject:], is_fragment=start == 0 and lead[0].islower()):
        return _after_full_clause(text, start, modal)
    return Clause((start, start + subject), (start + subject, modal.start()), modal.span(), len(text))


def _has_own_verb(subject: str, *, is_fragment: bool) -> bool:
    """Whether a supposed subject is a clause already, to which the modal verb is subordinate."""
    link = _LINK.search(subject, 1)
    if link and is_fragment and not _FINITE_VERB.search(subject, link.end()):
        return True  # an item in a list: "the period within which it must be paid"
    return bool(_FINITE_VERB.search(subject, 0, link.start() if link else len(subject)))


def _after_full_clause(text: str, start: int, modal: re.Match[str]) -> Clause | None:
    """As in "the notice is void, and the controller must"."""
    joint = next(iter(_likeliest_joints(text, start, modal.start())), None)
    if joint is None or not _names_someone(text[joint.end() : modal.start()]) or not joint[0].startswith(","):
        return None
    return _opening_at(text, joint.end(), modal)


def _subject_start(lead: str, parts: list[Span]) -> int | None:
    phrases = [lead[start:end] for start, end in parts]
    later = [
        n for n in range(1, len(parts)) if not _is_preamble(phrases[n]) and _first_word(phrases[n]) not in CONJUNCTIONS
    ]
    nouns = [n for n in later if _opens_noun_phrase(phrases[n])]
    if not later:  # no comma closes the preamble: "If it refuses the controller must"
        last = _LAST_NOUN_PHRASE.search(lead, max(1, len(lead) - _TAIL))
        if last:
            return last.start()
        return lead.find(" ") + 1 if _first_word(lead) in ("only", "however", "accordingly") else None
    chosen = (nouns or later)[-1]
    # Walk back over the other members of a list: "the provider, the importer or the deployer".
    is_list = re.search(r"\b(?:and|or)\b", lead[parts[chosen][0] :]) is not None
    while is_list and chosen - 1 in later and _is_list_member(phrases[chosen - 1], phrases[chosen]):
        chosen -= 1
    return parts[chosen][0]


def _is_list_member(phrase: str, following: str) -> bool:
    if _first_word(following) in PRONOUNS or _FINITE_VERB.search(phrase) or re.search(r"\b(?:and|or)\b", phrase):
        return False
    return len(phrase.split()) <= 5 and opens_with_party(phrase) == opens_with_party(following)


def _is_preamble(phrase: str) -> bool:
    word = _first_word(phrase)
    return (
        word in OPENERS
        or phrase.startswith(("no later", "No later", "point (", "points ("))
        or bool(_TIME_FIRST.match(phrase))
    )


def _opens_noun_phrase(phrase: str) -> bool:
    return _first_word(phrase) in DETERMINERS or _names_someone(phrase)


def _names_someone(phrase: str) -> bool:
    return _first_word(phrase) in PRONOUNS or opens_with_party(phrase)


def _first_word(phrase: str) -> str:
    return phrase.lstrip().partition(" ")[0].lower().rstrip(",")
