"""Removes the wording that an amending provision quotes. That wording belongs to the amended act."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from docuclear.analysis.extraction.text.sentences import contains_any
from docuclear.documents.document import Provision

INTRODUCES_QUOTED_LAW = re.compile(
    r"\b(?:(?:is|are|shall be|there were) (?:hereby )?(?:replaced|inserted|added|substituted)\b"
    r"[^.:—\n]{0,120}(?::—?|—|(?= [‘“])|$)(?=\s*(?:[‘“\"'«]|$))"
    r"|(?:is|are|shall be) replaced by the following[^.:\n]{0,40}:"
    r"|(?<!to )(?:insert|substitute|add)(?: ?[—:–](?=\s*(?:[‘“\"]|$))|(?= [“\"])|$))",
    re.MULTILINE,
)
AMENDMENT_KEYWORDS = ("insert", "substitut", "replaced", "add", "amended", "omit", "Omit", "deleted", "effect ")


def without_quoted_law(text: str) -> str:
    """The text up to the words that it puts into another act."""
    instruction = INTRODUCES_QUOTED_LAW.search(text) if contains_any(text, AMENDMENT_KEYWORDS) else None
    return text[: instruction.end()] if instruction else text


def without_quoted_provisions(provisions: Iterable[Provision]) -> list[Provision]:
    """The provisions without what they quote, whether a reader kept that as text or as provisions."""
    kept: list[Provision] = []
    quoted_from: dict[str, int] = {}  # by key: the line after which its children are quotation
    for provision in provisions:
        if provision.parent in quoted_from and provision.after_line >= quoted_from[provision.parent]:
            quoted_from[provision.key] = 0
        elif contains_any(provision.text, AMENDMENT_KEYWORDS) and (
            instruction := INTRODUCES_QUOTED_LAW.search(provision.text)
        ):
            kept.append(replace(provision, text=provision.text[: instruction.end()]))
            if instruction.end() == len(provision.text):
                quoted_from[provision.key] = provision.text.count("\n") + 1
        else:
            kept.append(provision)
    return kept
