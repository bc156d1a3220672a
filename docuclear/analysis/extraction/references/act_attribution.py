"""Decides which act a citation is to, from the words beside it: "of Regulation (EU) 2016/679", "thereof"."""

import re
from collections import deque

from msgspec import Struct
from msgspec.structs import replace

from docuclear.analysis.extraction.references.act_names import BARE_KINDS, UNNAMED_ACT, Act, ActNames
from docuclear.analysis.extraction.references.citation_format import SUBDIVISIONS
from docuclear.analysis.extraction.references.citation_parser import PARENTHETICAL, CitationPhrase, find_phrases, rank
from docuclear.analysis.extraction.text.lexicon import PARTIES, singular

_OF_ACT = re.compile(
    r",? (?:(?P<thereof>there(?:of|to))\b"
    r"|(?:respectively,? )?(?P<link>of|to|in),? (?:(?:and|or) [^.;]{1,60}? (?:of|to), )?"
    r"(?:(?P<pointer>this|these|that|those|the said|the same|the latter) (?:[A-Z]\w+ )?"
    r"(?P<kind>Regulations?|Directive|Decision|Act|Order|Rules|Treaty|Convention|Protocol|Agreement|Charter|Measure)\b"
    r"|(?:the )?)"
    r"|(?=TF?EU\b|(?:UK )?GDPR\b|ECHR\b))"
)
_PROPER_NAME = re.compile(r"[A-Z][\w-]{1,30}(?: [A-Z][\w-]{1,30}){0,7}")
_OF_UNNUMBERED = re.compile(r" of (?:the|that|this) (?:definition|entry|(?:\w+ ){0,3}principle)\b")
_JOINS_LIST = re.compile(
    r"(?: (?:of|to))?(?:,|,? (?:and|or|and/or|as well as|to)),? (?:(?:in|of|to|with|under) )?"
    r"(?:the \w+ (?:sub)?paragraph of )?"
)
_AMENDING_TITLE = re.compile(r"and (?:amending|repealing) ")
_BRACKETS_AND_COMMA = re.compile(r"(?: \(.{1,120}\))?, ")
_LOOK_BACK = 2000
_OF_UK_ACTS = frozenset({"section", "schedule", "regulation"})


class AttributedPhrase(Struct, frozen=True):
    phrase: CitationPhrase
    end: int  # past the act's name
    act: Act | None = None  # None for this act, or where the text does not say
    is_stated: bool = False
    is_unnumbered: bool = False  # a part of something that has no citation: "paragraph (b) of the definition"
    is_of_previous: bool = False  # "Annex III and point 2 thereof"


class ActAttributor:
    """Reads a document's texts in order, as "that Act" may look back to an earlier provision."""

    def __init__(self, names: ActNames) -> None:
        self._names = names
        self._earlier_texts: deque[str] = deque(maxlen=8)

    def read(self, text: str) -> list[AttributedPhrase]:
        phrases = list(find_phrases(text))
        cited = self._attribute(phrases, text) if phrases else []
        self._earlier_texts.appendleft(text)
        return cited

    def _attribute(self, phrases: list[CitationPhrase], text: str) -> list[AttributedPhrase]:
        cited = [self._with_act(phrase, text) for phrase in phrases]
        for position, current in enumerate(cited):
            floor = cited[position - 1].end if position else 0
            if not current.is_stated and (act := self._named_just_before(text[floor : current.phrase.start])):
                cited[position] = replace(current, act=act, is_stated=True)
        # The last of a list names the act for all: "Article 5 and Annex I of Directive …".
        following = cited[-1]
        for position in range(len(cited) - 2, -1, -1):
            current = cited[position]
            if _is_inside_parenthetical(text, current) and not _is_inside_parenthetical(text, following):
                continue
            parenthetical = PARENTHETICAL.match(text, current.end)
            is_joined = parenthetical and _JOINS_LIST.fullmatch(text, parenthetical.end(), following.phrase.start)
            if is_joined and not current.is_stated and not current.phrase.pointer:
                cited[position] = _inherit_from_next(current, following)
            following = cited[position]
        return cited

    def _with_act(self, phrase: CitationPhrase, text: str) -> AttributedPhrase:
        is_subdivision = phrase.outermost.kind in SUBDIVISIONS and not phrase.pointer
        if is_subdivision and (unnumbered := _OF_UNNUMBERED.match(text, phrase.end)):
            return AttributedPhrase(phrase, unnumbered.end(), is_unnumbered=True)
        parenthetical = PARENTHETICAL.match(text, phrase.end)
        link = _OF_ACT.match(text, parenthetical.end() if parenthetical else phrase.end)
        if link is None:
            return AttributedPhrase(phrase, phrase.end)
        before = text[max(0, phrase.start - _LOOK_BACK) : phrase.start]
        if link["thereof"]:
            if is_subdivision:
                return AttributedPhrase(phrase, link.end(), is_of_previous=True)
            return AttributedPhrase(phrase, link.end(), self._last_named(before), is_stated=True)
        is_attachment = rank(phrase.pointer[1] if phrase.pointer else phrase.outermost.kind) == 0
        if link["link"] not in (None, "of") and not is_attachment:
            return AttributedPhrase(phrase, phrase.end)
        if link["pointer"]:
            act = None if link["pointer"] in ("this", "these") else self._last_named(before, link["kind"])
            return AttributedPhrase(phrase, link.end(), act, is_stated=True)
        if named := self._names.at(text, link.end()):
            act = self._last_named(before, named.act.name) if named.act.name in BARE_KINDS else named.act
            return AttributedPhrase(phrase, named.end, act, is_stated=True)
        # A name in no known form is still not this act's, unless it is a party's: "inform … of the Board".
        unknown = _PROPER_NAME.match(text, link.end())
        if unknown and link["link"] in (None, "of") and not is_subdivision and _could_be_act(unknown[0]):
            return AttributedPhrase(phrase, unknown.end(), Act(unknown[0]), is_stated=True)
        return AttributedPhrase(phrase, phrase.end)

    def _named_just_before(self, before: str) -> Act | None:
        """As in "GDPR Article 6" and "in the Equality Act 2010, section 4"."""
        before = before[-300:]
        if not before.endswith((", ", "GDPR ", "Act ")) or not (mentions := self._names.mentions(before)):
            return None
        last = mentions[-1]
        gap = before[last.end :]
        sets_context = before.endswith(("in the ", "In the ", "In "), 0, last.start) or last.start <= len("the ")
        return last.act if gap == " " or (sets_context and _BRACKETS_AND_COMMA.fullmatch(gap)) else None

    def _last_named(self, before: str, kind: str = "") -> Act:
        for text in (before, *self._earlier_texts):
            mentions = self._names.mentions(text[-_LOOK_BACK:])
            # The acts that a long title says it amends are not the one being cited.
            if not kind and (title := _AMENDING_TITLE.search(text[-_LOOK_BACK:])):
                mentions = [mention for mention in mentions if mention.end <= title.start()] or mentions
            for mention in reversed(mentions):
                if kind in mention.act.name or (kind == "Regulation" and "GDPR" in mention.act.name):
                    return mention.act
        return UNNAMED_ACT


def _could_be_act(name: str) -> bool:
    words = name.split()
    is_citation = words[0].startswith(("Article", "Annex", "Schedule", "Chapter", "Part", "Section", "Title"))
    return not is_citation and singular(words[-1].lower()) not in PARTIES


def _inherit_from_next(current: AttributedPhrase, following: AttributedPhrase) -> AttributedPhrase:
    """Gives a phrase the parent provision and the act that the next in its list names."""
    phrase, outer = current.phrase, following.phrase.outer
    kind = phrase.outermost.kind
    pointer = following.phrase.pointer
    is_alike = kind == following.phrase.items[0].path[len(outer)].kind
    if is_alike and (outer or (pointer and (kind in SUBDIVISIONS or pointer[0] == "the"))):
        items = [replace(item, path=outer + item.path) for item in phrase.items]
        phrase = replace(phrase, items=items, outer=outer, pointer=pointer)
    elif kind in SUBDIVISIONS:
        return current
    elif kind in _OF_UK_ACTS and following.phrase.outermost.kind == "article":
        has_schedules = following.act is not None and " Order" in following.act.name
        if not (has_schedules and kind == "schedule"):
            return current  # "section 10 and Article 9 of the UK GDPR"
    return AttributedPhrase(phrase, current.end, following.act, following.is_stated)


def _is_inside_parenthetical(text: str, cited: AttributedPhrase) -> bool:
    before = text[max(0, cited.phrase.start - 200) : cited.phrase.start]
    return before.count("(") > before.count(")")
