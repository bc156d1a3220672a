"""Recognises provisions that amend another act. What they quote and cite is that act's, not this one's."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from docuclear.analysis.extraction.acts import UNNAMED_ACT, Act, ActNames
from docuclear.analysis.extraction.sentences import holds_any
from docuclear.documents.document import Provision

_QUOTES_LAW = re.compile(
    r"\b(?:(?:is|are|shall be|there were) (?:hereby )?(?:replaced|inserted|added|substituted)\b"
    r"[^.:—\n]{0,120}(?::—?|—|(?= [‘“])|$)(?=\s*(?:[‘“\"'«]|$))"
    r"|(?:is|are|shall be) replaced by the following[^.:\n]{0,40}:"
    r"|(?<!to )(?:insert|substitute|add)(?: ?[—:–](?=\s*(?:[‘“\"]|$))|(?= [“\"])|$))",
    re.MULTILINE,
)
OPENS_AMENDMENTS = re.compile(
    r"(?:is|are|shall be) (?:hereby |further )?amended (?:as follows|in accordance|as set out)"
)
MODIFIES = re.compile(r"effect (?:as if|with the following modifications)")
_STRIKES_OUT = re.compile(r"(?:^|[,)] )[Oo]mit\b|\b(?:is|are|shall be) (?:hereby )?(?:deleted|omitted)[.;]?$")
_LOCATES = re.compile(r"(?:[Ii]n|[Ff]or|[Aa]fter|[Bb]efore) [^.]{1,400}[—:]$")
_HINTS = ("insert", "substitut", "replaced", "add", "amended", "omit", "Omit", "deleted", "effect ")
_ASIDE = re.compile(r"“[^“”]{0,600}”|‘[^‘’]{0,600}’|\([a-z][^()]{8,200}\)")


def without_quoted_law(text: str) -> str:
    """The text up to the words that it puts into another act."""
    instruction = _QUOTES_LAW.search(text) if holds_any(text, _HINTS) else None
    return text[: instruction.end()] if instruction else text


def own_words(provisions: Iterable[Provision]) -> list[Provision]:
    """The provisions without what they quote, whether a reader kept that as text or as provisions."""
    kept: list[Provision] = []
    quoted_from: dict[str, int] = {}  # by key: the line after which its children are quotation
    for provision in provisions:
        if provision.parent in quoted_from and provision.after_line >= quoted_from[provision.parent]:
            quoted_from[provision.key] = 0
        elif holds_any(provision.text, _HINTS) and (instruction := _QUOTES_LAW.search(provision.text)):
            kept.append(replace(provision, text=provision.text[: instruction.end()]))
            if instruction.end() == len(provision.text):
                quoted_from[provision.key] = provision.text.count("\n") + 1
        else:
            kept.append(provision)
    return kept


def amended_acts(provisions: list[Provision], names: ActNames) -> dict[str, Act]:
    """By key, for each amending provision: the act in which its unqualified citations lie."""
    by_key = {provision.key: provision for provision in provisions}
    amended: dict[str, Act] = {}
    announced: dict[str, Act] = {}  # "The Act is amended as follows" governs the rest of its section or schedule
    for provision in provisions:
        if provision.parent in amended:
            amended[provision.key] = amended[provision.parent]
        text = provision.text
        if provision.kind == "recital" or not holds_any(text, _HINTS):
            continue
        opens, modifies = OPENS_AMENDMENTS.search(text), MODIFIES.search(text)
        if not (opens or modifies or _QUOTES_LAW.search(text) or _STRIKES_OUT.search(text)):
            continue
        lineage = _lineage(provision, by_key)
        wording = [holder.text for holder in reversed(lineage[1:])] + [text[: modifies.start()] if modifies else text]
        act = _first_named(wording, names) or amended.get(provision.key)
        if modifies and act is None:
            continue  # it modifies this act's own provisions
        region = provision.key.partition("/")[0]
        act = act or announced.get(region, UNNAMED_ACT)
        amended.update({holder.key: act for holder in lineage[1:] if holder.key not in amended} | {provision.key: act})
        if opens:
            announced[region] = act
    return amended


def _lineage(provision: Provision, by_key: dict[str, Provision]) -> list[Provision]:
    """The instruction, and the lead-ins above it that say where it applies: "In section 3—"."""
    lineage = [provision]
    while (parent := by_key.get(lineage[-1].parent or "")) and _LOCATES.match(parent.text):
        lineage.append(parent)
    return lineage


def _first_named(texts: list[str], names: ActNames) -> Act | None:
    return next((mention.act for text in texts for mention in names.mentions(_ASIDE.sub("", text))), None)
