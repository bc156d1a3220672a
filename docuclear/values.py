"""Yes and no, numbers and dates, as people write them. Each parser raises ValueError with what it expected."""

import re
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal

_TRUTHS = dict.fromkeys(("yes", "y", "true", "t", "1", "on", "✓", "✔"), True)
_TRUTHS |= dict.fromkeys(("no", "n", "false", "f", "0", "off", "✗", "✘"), False)
_SCALES = {"k": 3, "thousand": 3, "m": 6, "million": 6, "bn": 9, "billion": 9}
_CURRENCY = r"(?:[£€$¥]|\b(?:GBP|EUR|USD)) ?"
NUMBER = re.compile(
    rf"(?P<minus>(?<!\w)[-−] ?)?(?:{_CURRENCY})?(?P<inner_minus>(?<!\w)[-−])?"
    r"(?P<digits>(?:[1-9]\d{0,2}(?:[, ]\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)(?P<exponent>e[-+]?\d{1,2}\b)?"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?(?: ?(?:[%£€]|(?:GBP|EUR|USD)\b))?",
    re.IGNORECASE,
)
_DATE_FORMS = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%Y %m %d", "%d %m %Y")


def to_boolean(text: str) -> bool:
    if (truth := _TRUTHS.get(text.strip().lower())) is None:
        raise ValueError("yes or no")
    return truth


def to_number(text: str) -> int | float:
    found = NUMBER.fullmatch(" ".join(text.split()))
    if not found:
        raise ValueError("a number, such as 1,250.5")
    number = Decimal(re.sub("[, ]", "", found["digits"]) + (found["exponent"] or ""))
    number = number.scaleb(_SCALES.get((found["scale"] or "").lower(), 0))
    number = -number if found["minus"] or found["inner_minus"] else number
    return int(number) if number == int(number) and abs(number) <= 2**53 else float(number)


def to_date(text: str) -> date:
    """In figures, the day comes before the month."""
    with suppress(ValueError):
        return datetime.fromisoformat(text.strip()).date()
    plain = " ".join(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|[-/.,]", " ", text).split())
    for form in _DATE_FORMS:
        with suppress(ValueError):
            return datetime.strptime(plain, form).date()  # noqa: DTZ007 (only the date is kept)
    raise ValueError("a date, such as 2026-01-31")
