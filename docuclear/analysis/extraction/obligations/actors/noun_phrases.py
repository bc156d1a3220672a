"""Finds the head nouns of a phrase, and says which of them denote a party."""

from collections.abc import Iterator
from functools import lru_cache

from docuclear.analysis.extraction.obligations.actors.gazetteer import NAMED_PARTIES
from docuclear.analysis.extraction.text.lexicon import (
    ADVERBIAL_OPENERS,
    AFTER_HEAD,
    COMPOUND_PARTIES,
    CONJUNCTIONS,
    DETERMINERS,
    HUMAN_VERBS,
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

# Between two nouns for parties these describe the second: "Union fishing vessels".
ATTRIBUTIVE = frozenset({"fishing", "catching", "managing", "paying", "contracting", "coordinating", "implementing"})
_AGENT_ENDINGS = ("er", "or", "ant", "ee", "ist")
_COMPOUND_ENDINGS = ("-provider", "-holder", "keeper", "owner", "grower", "worker")
_INSTRUMENTS = frozenset(
    {"chapter", "order", "register", "dossier", "transfer", "guarantee", "fee", "list", "warrant", "grant"}
)
_BODIES = ("Fund", "Facility", "Network", "Service", "Unit", "Delegation", "Registry")
COORDINATORS = CONJUNCTIONS | {","}
LINKING_WORDS = PREPOSITIONS | RELATIVES | SUBORDINATORS | {"("}


def noun_groups(words: list[str]) -> Iterator[tuple[int, int]]:
    """The first and last word of each noun that the phrase joins with "and", "or" or commas."""
    first: int | None = None
    skipping = False  # inside "of high-risk systems", or inside an aside between commas
    in_aside = False
    for index, word in enumerate([*words, ","]):
        if word in COORDINATORS:
            if first is not None:
                yield first, index - 1
            first, skipping, in_aside = None, in_aside and word != ",", in_aside and word != ","
        elif skipping:
            if word in RELATIVES or (not in_aside and word in LINKING_WORDS and word not in ("of", "(")):
                return
        elif first is None:
            if word in ADVERBIAL_OPENERS and index and words[index - 1] in COORDINATORS:
                if word in ("including", "which"):
                    return
                skipping = in_aside = True
            elif word in LINKING_WORDS and word not in DETERMINERS:
                return
            elif word not in DETERMINERS:
                first = index
        elif word in LINKING_WORDS or _follows_head(words, index):
            yield first, index - 1
            if word not in ("of", "(", "concerned") or not is_party(words, index - 1):
                return
            first, skipping = None, True


def _follows_head(words: list[str], index: int) -> bool:
    word, following = words[index], words[index + 1] if index + 1 < len(words) else ","
    if word in DETERMINERS:
        return True
    if is_party(words, index):
        return False
    if singular(following) in PARTIES and (word in ATTRIBUTIVE or not is_party(words, index - 1)):
        return word.endswith("ing") and words[index - 1].endswith("s")  # "national competent authority"
    if word in AFTER_HEAD or (word.endswith("ly") and is_participle(following) and is_party(words, index - 1)):
        return True  # "lawyers duly authorised"
    return (is_participle(word) or word.endswith("ing")) and (
        is_party(words, index - 1)
        or following in LINKING_WORDS
        or following in DETERMINERS
        or words[index - 1].endswith("s")
    )


def is_party(words: list[str], index: int) -> bool:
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
    if singular(word).endswith(_COMPOUND_ENDINGS):
        return True
    return not (forms.isdisjoint(PARTIES) and forms.isdisjoint(NAMED_PARTIES))


def acts_as_party(noun: str, verb: str, has_article: bool) -> bool:
    """Whether a noun that is in no list is a party, going by its form and by the verb that follows it."""
    if noun[:2].isalpha() and noun[0].isupper() and not noun[1:].partition("-")[0].islower():  # "ENISA", "GitHub"
        return verb not in VERBS_OF_THINGS and (has_article or verb in VERBS)
    if noun.lower() in ("subjects", "customs"):  # each also has a sense that is no party
        return verb in PARTY_VERBS
    if verb in HUMAN_VERBS and noun.isalpha() and noun.lower() not in DETERMINERS | LINKING_WORDS:
        return True
    if verb not in PARTY_VERBS or singular(noun.lower()) in _INSTRUMENTS:
        return False
    is_abstract = noun.endswith(("s", "ion", "ing", "ment", "ce", "ity"))
    is_proper_name = noun.istitle() and not (has_article or is_abstract or verb in ("take", "provide", "make", "meet"))
    is_named_body = noun in _BODIES and verb != "take"
    return is_proper_name or is_named_body or singular(noun).endswith(_AGENT_ENDINGS)
