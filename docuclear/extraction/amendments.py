"""Recognises provisions that amend another act. What they quote and cite is that act's, not this one's."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from docuclear.document import Provision
from docuclear.extraction.acts import UNNAMED_ACT, Act, ActNames

_QUOTES_LAW = re.compile(
    r"\b(?:(?:is|are|shall be) (?:hereby )?(?:replaced|inserted|added|substituted)\b"
    r"(?:[^.:—\n]{0,120}(?::|—|(?= [‘“])|$))(?=\s*(?:[‘“\"'«]|$))"
    r"|(?:is|are|shall be) replaced by the following[^.:\n]{0,40}:"
    r"|(?:insert|substitute|add)(?: ?[—:–-](?!\w)|(?= [“\"])|$))",
    re.MULTILINE,
)
_OPENS_AMENDMENTS = re.compile(
    r"\b(?:(?:is|are|shall be) (?:hereby |further )?amended (?:as follows|in accordance with|as set out)"
    r"|(?:has|have) effect (?:as if|with the following modifications))"
)
_STRIKES_OUT = re.compile(r"(?:^|[,)] )[Oo]mit\b|\b(?:is|are|shall be) (?:hereby )?(?:deleted|omitted)[.;]?$")
_LOCATES = re.compile(r"(?:In|in) [^.]{1,400}[—:]$")
_HINTS = ("insert", "substitut", "replaced", "add", "amended", "mit", "deleted", "effect")


@dataclass(frozen=True, slots=True)
class OwnWords:
    provisions: list[Provision]  # in force, and without the text that they quote
    amended: dict[str, Act]  # by key: the act in which a provision's unqualified citations lie


def without_quoted_law(text: str) -> str:
    """The text up to the words that it puts into another act."""
    instruction = _QUOTES_LAW.search(text)
    return text[: instruction.end()] if instruction else text


def own_words(provisions: Iterable[Provision], names: ActNames) -> OwnWords:
    kept: dict[str, Provision] = {}
    amended: dict[str, Act] = {}
    quoted_from: dict[str, int] = {}  # by key: the line from which all is quotation
    announced: tuple[Act, str] | None = None  # "The Act is amended as follows" governs the provisions after it
    for provision in provisions:
        if provision.parent in quoted_from and provision.after_line >= quoted_from[provision.parent]:
            quoted_from[provision.key] = 0
            continue
        kept[provision.key] = provision
        if provision.kind == "recital":
            continue
        if provision.parent in amended:
            amended[provision.key] = amended[provision.parent]
        if not any(hint in provision.text for hint in _HINTS):
            continue
        quotes, opens = _QUOTES_LAW.search(provision.text), _OPENS_AMENDMENTS.search(provision.text)
        if not (quotes or opens or _STRIKES_OUT.search(provision.text)):
            continue
        if quotes:
            kept[provision.key] = replace(provision, text=provision.text[: quotes.end()])
            if not provision.text[quotes.end() :].strip():
                quoted_from[provision.key] = provision.text.count("\n") + 1
        lineage = _lineage(kept[provision.key], kept)
        region = provision.key.partition("/")[0]
        act = _named_in(lineage, names) or amended.get(provision.key)
        if opens and "effect" in opens[0] and act is None:
            continue  # it modifies this act's own provisions
        act = act or (announced[0] if announced and announced[1] == region else UNNAMED_ACT)
        amended.update((holder.key, act) for holder in lineage if holder.key not in amended or holder is lineage[0])
        if opens and "amended" in opens[0]:
            announced = act, region
    return OwnWords(list(kept.values()), amended)


def _lineage(provision: Provision, by_key: dict[str, Provision]) -> list[Provision]:
    """The instruction, and the lead-ins above it that say where it applies: "In section 3—"."""
    lineage = [provision]
    while (parent := by_key.get(lineage[-1].parent or "")) and _LOCATES.match(parent.text):
        lineage.append(parent)
    return lineage


def _named_in(lineage: list[Provision], names: ActNames) -> Act | None:
    for provision in reversed(lineage):
        unquoted = re.sub(r"“[^“”]{0,600}”|‘[^‘’]{0,600}’|\([a-z][^()]{8,200}\)", "", provision.text)
        if mentions := names.mentions(unquoted):
            return mentions[0].act
    return None
