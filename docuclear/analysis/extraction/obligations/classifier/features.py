"""The features of a passage: its words, and the grammar around each modal verb.

None is an output of the rules, which were written with the labelled sentences in view. A model that was given their
verdict would trust it more than it deserves on other text.
"""

import re
from collections.abc import Iterator

from docuclear.analysis.extraction.obligations.actors.noun_phrases import is_party_noun
from docuclear.analysis.extraction.text.lexicon import (
    ADVERBIAL_OPENERS,
    DETERMINERS,
    PARTY_VERBS,
    PREPOSITIONS,
    PRONOUNS,
    RELATIVES,
    is_participle,
    singular,
)

_TOKEN = re.compile(r"[^\W\d_][\w’'-]*|[,:;.‘]")
_BOUNDARIES = frozenset(",:;.‘")
_MODALS = ("shall", "must", "may", "should")
_SKIPPED = ("not", "also", "only", "then", "further")
_ENDS_HEAD = PREPOSITIONS | RELATIVES | {"referred", "concerned", "and", "or", ","}
_WORD_VALUE = 0.3  # a word anywhere says less than a word in a known place
_MAX_LENGTH = 5000


def features_of(text: str) -> dict[str, float]:
    tokens = _TOKEN.findall(text[:_MAX_LENGTH])
    words = [token.lower() for token in tokens]
    features = {f"word {word}": _WORD_VALUE for word in words}
    modals = [index for index, word in enumerate(words) if word in _MODALS and tokens[index] != "May"]
    for index in modals:
        features |= dict.fromkeys(_clause_features(tokens, words, index), 1.0)
    return features


def _clause_features(tokens: list[str], words: list[str], modal: int) -> Iterator[str]:
    force = "may" if words[modal] == "may" else "shall"
    verb_at = _verb_position(words, modal)
    verb, following = [*(word for word in words[verb_at : verb_at + 4] if not _is_adverb(word)), "", ""][:2]
    voice = "active" if verb != "be" else "passive" if is_participle(following) else "be"
    head = _subject_head(words, modal)
    subject = _shape(tokens[head]) if head is not None else "none"
    is_agentive = verb in PARTY_VERBS
    yield from (f"{force} {voice}", f"verb {verb}", f"verb {verb} {following}", f"agentive {is_agentive}")
    yield from (f"subject {subject}", f"subject {subject} {voice}", f"subject {subject} agentive {is_agentive}")
    if head is not None:
        yield from (f"head {singular(words[head])}", f"head ending {singular(words[head])[-3:]}")
    if modal:
        yield f"before {_shape(tokens[modal - 1])} {voice}"
    if any(map(is_party_noun, words[:modal])):
        yield f"party before {voice}"
    if any(map(is_party_noun, words[modal:])):
        yield f"party after {voice}"
    if voice != "active" and "by" in words[verb_at : verb_at + 14]:
        by = words.index("by", verb_at)
        nearness = "near" if by - verb_at < 5 else "far"
        yield from (f"by {nearness} {_shape(token)}" for token in tokens[by + 1 : by + 5])


def _verb_position(words: list[str], modal: int) -> int:
    """Past an aside: "shall, on request, supply"."""
    position = modal + 1
    while words[position : position + 1] == [","] and "," in words[position + 1 : position + 30]:
        position = words.index(",", position + 1)
        if words[position + 1 : position + 2] and words[position + 1] not in ADVERBIAL_OPENERS:
            return position + 1
    return position


def _subject_head(words: list[str], modal: int) -> int | None:
    """The last word of the opening noun, in the last phrase before the modal verb that is no aside."""
    if modal and words[modal - 1] in PRONOUNS:
        return modal - 1
    starts = [0, *(index + 1 for index in range(modal - 1) if words[index] in _BOUNDARIES)]
    start = next((index for index in reversed(starts) if words[index] not in ADVERBIAL_OPENERS | {"and", "or"}), None)
    if start is None:  # no comma closes the opening phrase
        return modal - 1 if modal else None
    end = next((index for index in range(start + 1, modal) if _ends_head(words[index], words[index - 1])), modal)
    return end - 1 if end > start else None


def _ends_head(word: str, previous: str) -> bool:
    return word in _ENDS_HEAD or (
        previous not in DETERMINERS and previous.endswith("s") and word.endswith(("ed", "ing"))
    )


def _shape(token: str) -> str:
    word = token.lower()
    if word in PRONOUNS:
        return word
    if is_party_noun(word):
        return "party"
    if sum(map(str.isupper, token)) > 1:
        return "acronym"
    return "name" if token.istitle() and word not in DETERMINERS else "other"


def _is_adverb(word: str) -> bool:
    return word in _SKIPPED or (word.endswith("ly") and not word.endswith("ply"))
