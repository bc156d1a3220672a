"""Whether a noun phrase names a party that can act, and which of the act's defined terms it is."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from docuclear.extraction.bodies import MISSIONS, NAMED_PARTIES
from docuclear.extraction.sentences import masked, trimmed
from docuclear.extraction.vocabulary import (
    AFTER_HEAD,
    COMPOUND_PARTIES,
    CONJUNCTIONS,
    DETERMINERS,
    HUMAN_VERBS,
    OPENERS,
    PARTIES,
    PARTY_VERBS,
    PREPOSITIONS,
    RELATIVES,
    SUBORDINATORS,
    VERBS,
    VERBS_OF_THINGS,
    is_participle,
    singular,
)

_LONGEST_PHRASE = 400
_LONGEST_TERM = 7
_TOKEN = re.compile(r"\w[\w’'/-]*|[,(]")
_ARTICLE = re.compile(
    rf"(?:(?:{'|'.join(sorted(DETERMINERS - {'its', 'their', 'his', 'her'}))}|of|several)\s+)+", re.IGNORECASE
)
# A share of a group is a party if the group is: "a two-thirds majority of the members".
_SHARE = re.compile(
    r"(?:at least )?(?:(?:[\w-]+ ){0,2}majority|one(?: or more)?|half|(?:one|two)[ -](?:third|quarter|fifth)s?) of "
    r"(?:the |its |those )?",
    re.IGNORECASE,
)
_LETTER = re.compile(r"[A-Z]")  # UK acts name a party once, as "a person (A)", and by the letter from then on
_THOSE_WHO = re.compile(r"[Tt]hose (?:responsible|concerned|involved|in charge|\w+ing (?:the|an?|in|to|for))\b")
_FOLLOWING = re.compile(r"(?<=^[Tt]he )following ")
_BRACKETED_CHOICE = re.compile(r"(?<=or )\([^()]{1,60}\)|\((?=or\b)")
# Between two nouns for parties these describe the second: "Union fishing vessels".
_ATTRIBUTIVE = frozenset({"fishing", "catching", "managing", "paying", "contracting", "coordinating", "implementing"})
_NOT_DISTINCTIVE = frozenset(
    {"participating", "requesting", "requested", "relevant", "other", "respective", "same", "said"}
    | {"first", "second", "one", "more"}
)
_AGENT_ENDINGS = ("er", "or", "ant", "ee", "ist")
_INSTRUMENTS = frozenset(
    {"chapter", "order", "register", "dossier", "transfer", "guarantee", "fee", "list", "warrant", "grant"}
)
_BODIES = ("Fund", "Facility", "Network", "Service", "Unit", "Delegation", "Registry")
_AND_OR = CONJUNCTIONS | {","}
_LINKS = PREPOSITIONS | RELATIVES | SUBORDINATORS | {"("}


@dataclass(frozen=True, slots=True)
class Party:
    name: str
    terms: tuple[str, ...]


class Parties:
    """Reads noun phrases in the light of the terms that one act defines."""

    def __init__(self, defined_terms: Iterable[str] = ()) -> None:
        terms = (_without_article(term) for term in defined_terms)
        self._defined = {tuple(map(singular, _TOKEN.findall(term.lower()))): term for term in terms}
        self._named: dict[tuple[str, str], Party | None] = {}

    def named_by(self, phrase: str, verb: str = "be") -> Party | None:
        """The party at the head of the phrase. What it does, `verb`, may vouch for a name that no list holds."""
        key = (phrase, verb)
        if key not in self._named:  # an act names the same few parties over and over
            self._named[key] = self._read(phrase, verb)
        return self._named[key]

    def _read(self, phrase: str, verb: str) -> Party | None:
        if _LETTER.fullmatch(phrase) and verb != "be":
            return Party(phrase, ())
        if _THOSE_WHO.match(phrase) and verb in PARTY_VERBS:
            return Party(trimmed(phrase), ("person",))
        has_article = _ARTICLE.match(phrase.strip()) is not None
        phrase = _FOLLOWING.sub("", phrase)
        phrase = _without_article(phrase[:_LONGEST_PHRASE].strip())
        share = _SHARE.match(phrase)
        choices = _BRACKETED_CHOICE.sub(lambda brackets: " " * len(brackets[0]), phrase)
        tokens = list(_TOKEN.finditer(masked(choices), share.end() if share else 0))
        words = [token[0].lower() for token in tokens]
        if words and words[0] in MISSIONS and len(words) <= 3 and all(token[0][0].isupper() for token in tokens):
            return Party(trimmed(phrase), (" ".join(words),))
        terms: list[str] = []
        name, copied = "", 0
        for first, head in _noun_groups(words):
            is_unlisted_party = first == 0 and _acts_as_party(tokens[head][0], verb, has_article)
            is_adjective = words[head] == "union" and head == 0 and not has_article  # "Union or national law"
            if is_adjective or not (_is_party(words, head) or is_unlisted_party):
                continue
            if defined := self._defined_term(words, first, head):
                start, end, term = defined
                if tokens[start].start() >= copied:
                    name += phrase[copied : tokens[start].start()] + _cased_like(term, tokens[start][0])
                    copied = tokens[end].end()
                terms.append(term.lower())
            else:
                terms.append(_plain_term(words, first, head))
        return Party(trimmed(name + phrase[copied:]), tuple(dict.fromkeys(terms))) if terms else None

    def opening(self, clause: str) -> Party | None:
        """The party that a whole clause opens with, cut off before its verb."""
        article = "the " if clause.lstrip().startswith(("the Union", "The Union")) else ""  # not "Union law"
        clause = _without_article(clause[:_LONGEST_PHRASE].strip())
        share = _SHARE.match(clause)
        tokens = list(_TOKEN.finditer(masked(clause), share.end() if share else 0))
        words = [token[0].lower() for token in tokens]
        end = None
        for index, word in enumerate(words):
            if _is_party(words, index):
                end = index + 2 if words[index + 1 : index + 3] == ["of", "state"] else index
            elif (end is not None and index <= end) or (word in _ATTRIBUTIVE and words[index - 1] == "union"):
                continue
            elif word in _LINKS or word in AFTER_HEAD or index > (3 if end is None else end + 3):
                if word not in ("competent", "responsible", "other") or end is not None:
                    break
            elif end == index - 1 and word not in _AND_OR:
                break
        if end is None:
            return None
        is_alone = end + 1 == len(words) or words[end + 1] in _LINKS | _AND_OR | AFTER_HEAD
        return self.named_by((article if is_alone else "") + clause[: tokens[end].end()])

    def _defined_term(self, words: list[str], first: int, head: int) -> tuple[int, int, str] | None:
        forms = tuple(map(singular, words[: head + _LONGEST_TERM])) if self._defined else ()
        for length in range(min(_LONGEST_TERM, len(forms) - first), 0, -1):
            for start in range(max(first, head - length + 1), min(head, len(words) - length) + 1):
                if term := self._defined.get(forms[start : start + length]):
                    return start, start + length - 1, term
        return None


@lru_cache(maxsize=1024)
def opens_with_party(phrase: str) -> bool:
    return Parties().opening(phrase) is not None


def _noun_groups(words: list[str]) -> Iterator[tuple[int, int]]:
    """The first and last word of each noun that the phrase joins with "and", "or" or commas."""
    first: int | None = None
    skipping = False  # inside "of high-risk systems", or inside an aside between commas
    in_aside = False
    for index, word in enumerate([*words, ","]):
        if word in _AND_OR:
            if first is not None:
                yield first, index - 1
            first, skipping, in_aside = None, in_aside and word != ",", in_aside and word != ","
        elif skipping:
            if word in RELATIVES or (not in_aside and word in _LINKS and word not in ("of", "(")):
                return
        elif first is None:
            if word in OPENERS and index and words[index - 1] in _AND_OR:
                if word in ("including", "which"):
                    return
                skipping = in_aside = True
            elif word in _LINKS and word not in DETERMINERS:
                return
            elif word not in DETERMINERS:
                first = index
        elif word in _LINKS or _follows_head(words, index):
            yield first, index - 1
            if word not in ("of", "(", "concerned") or not _is_party(words, index - 1):
                return
            first, skipping = None, True


def _follows_head(words: list[str], index: int) -> bool:
    word, following = words[index], words[index + 1] if index + 1 < len(words) else ","
    if word in DETERMINERS:
        return True
    if _is_party(words, index):
        return False
    if singular(following) in PARTIES and (word in _ATTRIBUTIVE or not _is_party(words, index - 1)):
        return word.endswith("ing") and words[index - 1].endswith("s")  # "national competent authority"
    if word in AFTER_HEAD or (word.endswith("ly") and is_participle(following) and _is_party(words, index - 1)):
        return True  # "lawyers duly authorised"
    return (is_participle(word) or word.endswith("ing")) and (
        _is_party(words, index - 1) or following in _LINKS or following in DETERMINERS or words[index - 1].endswith("s")
    )


def _is_party(words: list[str], index: int) -> bool:
    if is_party_noun(words[index]):
        return True
    noun = singular(words[index])
    if noun in ("subject", "public") and len(words) == 1:  # "the subject of a dispute" is not a party
        return True
    return index > 0 and (words[index - 1], noun) in COMPOUND_PARTIES


@lru_cache(maxsize=8192)
def is_party_noun(word: str) -> bool:
    """`word` is in lower case."""
    forms = {word, singular(word.removesuffix("-general")).removeprefix("sub-").removeprefix("co-")}
    return not (forms.isdisjoint(PARTIES) and forms.isdisjoint(NAMED_PARTIES))


def _acts_as_party(noun: str, verb: str, has_article: bool) -> bool:
    """An acronym that does something, or a country or an agent noun that does what only a party can."""
    if noun[:2].isalpha() and noun[0].isupper() and not noun[1:].partition("-")[0].islower():  # "ENISA", "GitHub"
        return verb not in VERBS_OF_THINGS and (has_article or verb in VERBS)
    if noun.lower() in ("subjects", "customs"):  # of a trial and at a border, or matters and habits
        return verb in PARTY_VERBS
    if verb in HUMAN_VERBS and noun.isalpha() and noun.lower() not in DETERMINERS | _LINKS:
        return True
    if verb not in PARTY_VERBS or singular(noun.lower()) in _INSTRUMENTS:
        return False
    is_abstract = noun.endswith(("s", "ion", "ing", "ment", "ce", "ity"))
    is_proper_name = noun.istitle() and not (has_article or is_abstract or verb in ("take", "provide", "make", "meet"))
    is_named_body = noun in _BODIES and verb != "take"
    return is_proper_name or is_named_body or singular(noun).endswith(_AGENT_ENDINGS)


def _plain_term(words: list[str], first: int, head: int) -> str:
    if words[head + 1 : head + 3] == ["of", "state"]:
        return "secretary of state"
    if words[head + 1 : head + 2] == ["of"] and words[head] == "court":
        return " ".join(words[first : head + 3])
    if singular(words[head]) == "state" and words[head - 1 : head] == ["member"]:
        return "member state"
    noun = words[head] if words[head] in NAMED_PARTIES or words[head] == "customs" else singular(words[head])
    return " ".join([*(word for word in words[first:head] if word not in _NOT_DISTINCTIVE), noun])


def _cased_like(term: str, usage: str) -> str:
    """A UK definition opens its sentence, and so has a capital that is no part of the term: “Recipient” means."""
    return term.lower() if usage.islower() and term[1:].islower() else term


def _without_article(phrase: str) -> str:
    article = _ARTICLE.match(phrase)
    return phrase[article.end() :] if article else phrase
