"""What a text says of itself: its title, number, language, date and amending acts."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import dropwhile, takewhile
from urllib.parse import urljoin

from docuclear.reading import eu_vocabulary as words
from docuclear.reading.blocks import Block, Role
from docuclear.reading.eurlex.inline import plain_text
from docuclear.reading.eurlex.page import Element, class_of

_PORTAL = "https://eur-lex.europa.eu/legal-content/EN/TXT/"
_DATE = re.compile(r"\b(\d{1,2})[./](\d{1,2})[./](\d{4})\b")
_REFERENCE = re.compile(r"0?(\d{4}[A-Z]{1,2}\d{4}\S*) [—–-] ([A-Z]{2})\b")
_ACT_NUMBER = re.compile(r"\b(\d{1,4})/(\d{1,4})\b")
_ACT_TYPE = re.compile("|".join(f"(?P<{code}>{word})" for code, word in words.ACT_TYPES.items()), re.IGNORECASE)
_YEAR_FIRST_SINCE = 2015  # until then a regulation was "No 910/2014"


@dataclass(frozen=True, slots=True)
class Masthead:
    title: str
    is_consolidated: bool
    celex: str | None
    language: str | None
    date: str | None
    amended_by: tuple[str, ...] = ()


def masthead_of(root: Element, blocks: list[Block]) -> Masthead:
    by_class: dict[str, list[Element]] = {}
    for line in root.iter("p"):
        by_class.setdefault(class_of(line), []).append(line)

    def first(name: str) -> str:
        return plain_text(by_class[name][0]) if name in by_class else ""

    from_title = dropwhile(lambda block: block.role not in (Role.TITLE, Role.ARTICLE), blocks)
    title = [block.text for block in takewhile(lambda block: block.role is Role.TITLE, from_title)]
    if not by_class.keys() & {"reference", "title-doc-first", "title-article-norm"}:
        published = _date(first("hd-date"))
        language = first("hd-lg").lower() or None
        return Masthead(" ".join(title), False, _celex_in_title(title, published), language, _iso(published))

    reference = _REFERENCE.match(first("reference"))
    base = [link.get("title") for arrow in by_class.get("arrow", [])[:1] for link in arrow if "B" in plain_text(link)]
    amending = [
        link.get("title") or plain_text(link)
        for name in ("title-fam-member-star", "title-fam-member")
        for line in by_class.get(name, [])
        for link in line.iter("a")
    ]
    return Masthead(
        title=" ".join(title),
        is_consolidated=True,
        celex=next(filter(None, base), f"3{reference[1]}" if reference else None),
        language=reference[2].lower() if reference else None,
        date=_iso(_date(first("reference"))),
        amended_by=tuple(dict.fromkeys(filter(None, amending))),
    )


def links_of(root: Element) -> tuple[str, ...]:
    targets = (link.get("href", "").strip() for link in root.iter("a"))
    absolute = (urljoin(_PORTAL, target) if target.startswith("./") else target for target in targets)
    return tuple(dict.fromkeys(target for target in absolute if target.startswith(("http://", "https://"))))


def _celex_in_title(title: list[str], published: date | None) -> str | None:
    """The Journal's markup does not state the CELEX number, but an act's type, year and number make it."""
    # An older decision has its number on a last line of its own. The lines between name other acts.
    own_lines = title[:1] + [line for line in title[1:] if re.fullmatch(r"\(\d+/\d+/[^)]+\)", line)]
    act_type, number = _ACT_TYPE.search(" ".join(title[:1])), _ACT_NUMBER.search(" ".join(own_lines))
    if not (act_type and number and published):
        return None
    orders = [(number[1], number[2]), (number[2], number[1])]
    if act_type.lastgroup == "R" and published.year < _YEAR_FIRST_SINCE:
        orders.reverse()
    for written_year, serial in orders:
        for year in range(published.year, published.year - 4, -1):
            if written_year in (str(year), str(year)[2:] if year < 2000 else None):
                return f"3{year}{act_type.lastgroup}{int(serial):04}"
    return None


def _date(text: str) -> date | None:
    match = _DATE.search(text)
    try:
        return date(int(match[3]), int(match[2]), int(match[1])) if match else None
    except ValueError:
        return None


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None
