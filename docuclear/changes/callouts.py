"""What a reader most wants to know of a rewording: dates, amounts, modal verbs, negations and obligations."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher

from docuclear.extraction.obligations import find_obligations
from docuclear.wording import comparable

_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_DATE = re.compile(
    rf"\b(?:\d{{1,2}}(?:st|nd|rd|th)? (?:{_MONTH})(?: \d{{4}})?|(?:{_MONTH})(?: \d{{1,2}},)? \d{{4}}"
    r"|\d{4}-\d\d-\d\d|\d{1,2}[./]\d{1,2}[./]\d{4})\b"
)
_DIGITS = r"\d+(?:[.,]\d+| \d{3}\b)*"
_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: value for value, word in enumerate([*_UNITS.split(), "eighteen", "nineteen"], start=1)}
_NUMBERS |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}
_NUMBER_WORD = rf"\b(?:{'|'.join(_NUMBERS)})(?:-(?:{'|'.join(_NUMBERS)}))?\b"
_SCALE = r"(?: ?(?:million|billion|m|bn)\b)?"
_AMOUNT = re.compile(
    rf"(?:[£€$]|\b(?:EUR|GBP|USD) ?){_DIGITS}{_SCALE}"
    rf"|\b(?:{_DIGITS}|{_NUMBER_WORD}){_SCALE}[ -]?"
    r"(?:%|(?:per ?cent|euros?|EUR|pounds|(?:(?:working|calendar|business|clear) )?(?:hour|day|week|month|year)s?)\b)",
    re.IGNORECASE,
)
_FIGURE = re.compile(rf"(?<![\w(/.-]){_DIGITS}(?![\w)/(])")
_CITATION = re.compile(
    r"\b(?:articles?|(?:sub-?)?(?:sections?|paragraphs?)|points?|regulations?|schedules?|parts?|chapters?|recitals?|act|no)"
    r" \(?\d[\w().]*(?:(?:, | and | or | to )\(?\d[\w().]*)*",
    re.IGNORECASE,
)
_MODAL = re.compile(r"\b(?:shall|must|may|should|can|will|need(?= not))(?: not)?\b")
_NEGATION = re.compile(
    r"\b(?:[Nn]ot|[Nn]o(?!\.? ?\d)|[Nn]ever|[Nn]either|cannot|\w+n['’]t)\b"
    r"(?! (?:later|earlier|less|more|fewer|longer|only)\b(?<!no longer))(?<!whether or not)"
)
_WORD = re.compile(rf"{_MODAL.pattern}|\w+|\S")
_MOST_LISTED = 3


def callouts(before: str, after: str) -> list[str]:
    """The words are recognised in English; figures in any language."""
    found = quantity_callouts(before, after) + list(dict.fromkeys(_modal_changes(before, after)))
    found += _counted("Negation", len(_NEGATION.findall(after)) - len(_NEGATION.findall(before)))
    return found + obligation_callouts(before, after)


def quantity_callouts(before: str, after: str) -> list[str]:
    found = []
    old, new = _CITATION.sub("", before), _CITATION.sub("", after)
    for name, pattern in (("Date", _DATE), ("Amount", _AMOUNT), ("Figure", _FIGURE)):
        dropped, added = _only_in(old, new, pattern), _only_in(new, old, pattern)
        if dropped and added:
            found.append(f"{name}: {_listed(dropped)} → {_listed(added)}")
        elif (dropped or added) and pattern is not _FIGURE:
            found.append(f"{name} {'added' if added else 'dropped'}: {_listed(added or dropped)}")
        old, new = pattern.sub("", old), pattern.sub("", new)
    return found


def obligation_callouts(before: str, after: str) -> list[str]:
    return _counted("Obligation", _duties(after) - _duties(before))


def _duties(text: str) -> int:
    return sum(obligation.modality in ("must", "must not") for obligation in find_obligations(text))


def _counted(name: str, difference: int) -> list[str]:
    return [f"{name} {'added' if difference > 0 else 'dropped'}"] if difference else []


def _only_in(text: str, other: str, pattern: re.Pattern[str]) -> list[str]:
    elsewhere = Counter(map(_value, pattern.findall(other)))
    extra = []
    for written in pattern.findall(text):
        elsewhere[_value(written)] -= 1
        if elsewhere[_value(written)] < 0:
            extra.append(written)
    return list(dict.fromkeys(extra))


def _value(written: str) -> str:
    """A number is the same in words as in digits."""
    in_digits = re.sub(
        _NUMBER_WORD, lambda words: str(sum(map(_NUMBERS.__getitem__, words[0].split("-")))), written.lower()
    )
    return comparable(in_digits)


def _listed(values: list[str]) -> str:
    return ", ".join(values[:_MOST_LISTED]) + (", …" if values[_MOST_LISTED:] else "")


def _modal_changes(before: str, after: str) -> Iterator[str]:
    """Only a verb that stands where the other stood: one lost here and another gained there are not one change."""
    if _MODAL.findall(before) == _MODAL.findall(after):
        return
    old, new = _WORD.findall(before), _WORD.findall(after)
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, len(new) > 3000).get_opcodes():
        were, are = (
            list(filter(_MODAL.fullmatch, words)) for words in (old[old_start:old_end], new[new_start:new_end])
        )
        if len(were) == len(are):
            yield from (f"{was} → {now}" for was, now in zip(were, are, strict=True) if was != now)
