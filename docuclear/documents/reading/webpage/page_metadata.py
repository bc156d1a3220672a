"""Lines that are about the page and not part of it: when it was updated, its history, its copyright."""

import re

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)"
)
_DATE_WORD = (
    rf"(?:\d++(?:st|nd|rd|th|t|z)?|{_MONTH}|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|today"
    r"|yesterday|(?:second|minute|hour|day|week|month|year)s?(?=.{0,40}ago)|ago|on|at|of|an?|[ap]m|utc|gmt|bst|ces?t)(?![a-z])"
)
_WHEN = rf"(?:\W*+{_DATE_WORD})++"
_EVENT = (
    r"(?:(?:this )?(?:page|guidance|document|policy|article|content) (?:was )?)?(?:date )?(?:last |first )?"
    r"(?:updated?|modified|reviewed|revised|edited|published|generated|retrieved)"
)
_UPDATED_LINE = re.compile(rf"(?:\W*+{_EVENT}{_WHEN})++\W*+(?:see all updates)?", re.IGNORECASE)
_UPDATED_LABEL = re.compile(rf"{_EVENT}(?: on)?:?", re.IGNORECASE)
_ONLY_DATE = re.compile(rf"{_WHEN}\W*", re.IGNORECASE)
_DATED = re.compile(
    rf"(?:\d\d?\w{{0,2}} )?{_MONTH}\.? (?:\d\d?\w{{0,2}},? )?\d{{4}}|\d+[-/.]\d+[-/.]\d+", re.IGNORECASE
)
_COPYRIGHT = re.compile(r"(?:©|copyright (?:©|\(c\)|\d{4}\b)).{0,100}", re.IGNORECASE)
_READING_TIME = re.compile(
    r"\d+[ -]min(?:ute)?s? read|(?:estimated )?read(?:ing)? time:? \d+ min(?:ute)?s?", re.IGNORECASE
)
_HISTORY_HEADING = re.compile(
    r"(?:(?:change|update|revision|version|page|document) history|change ?log|(?:latest|page) updates"
    rf"|updates to this (?:page|guidance))(?:\W*{_EVENT}{_WHEN})?\W*",
    re.IGNORECASE,
)
_NAVIGATION_HEADING = re.compile(
    r"(?:(?:table of |page )?contents|(?:in|on) this (?:article|page|section)|share this \w+|related content)\W*",
    re.IGNORECASE,
)


def is_page_metadata(line: str) -> bool:
    """A date with legal effect ("Effective date: …") is wording, and not metadata."""
    return bool(_UPDATED_LINE.fullmatch(line) or _COPYRIGHT.fullmatch(line) or _READING_TIME.fullmatch(line))


def without_page_metadata(lines: list[str], heading: str | None) -> list[str]:
    in_history = bool(_HISTORY_HEADING.fullmatch(heading or ""))
    kept: list[str] = []
    for previous, line in zip(["", *lines], lines, strict=False):
        if _UPDATED_LABEL.fullmatch(previous) and _ONLY_DATE.fullmatch(line):
            if kept[-1:] == [previous]:
                kept.pop()
        elif not (is_page_metadata(line) or (in_history and _is_history_entry(line, previous))):
            kept.append(line)
    return kept


def is_navigation_heading(heading: str) -> bool:
    """Whether this heading, with nothing left under it, only introduced boilerplate."""
    return bool(_NAVIGATION_HEADING.fullmatch(heading) or _HISTORY_HEADING.fullmatch(heading))


def _is_history_entry(line: str, previous: str) -> bool:
    # Only the dated entries go: the page's real opening may follow them with no heading of its own.
    return bool(_DATED.search(line[:40]) or _DATED.fullmatch(previous.rstrip(":")))
