"""Cross-references: which provision, and of which act, each citation in a document means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from docuclear.document import Document, Provision
from docuclear.extraction.acts import UNNAMED_ACT, Act, ActNames
from docuclear.extraction.amendments import OwnWords
from docuclear.extraction.citing import GLOSS, Item, Path, Phrase, find_phrases, rank
from docuclear.extraction.lookup import CitationIndex
from docuclear.extraction.records import Reference
from docuclear.extraction.targets import SUBDIVISIONS, Targets, citation_of, without_groupings

_OF_ACT = re.compile(
    r",? (?:(?P<thereof>there(?:of|to))\b|(?:respectively,? )?(?P<link>of|to|in),? (?:(?:and|or) [^.;]{1,60}? (?:of|to), )?"
    r"(?:(?P<pointer>this|these|that|those|the said|the same) (?:[A-Z]\w+ )?"
    r"(?P<kind>Regulations?|Directive|Decision|Act|Order|Rules|Treaty|Convention|Protocol|Agreement|Charter|Measure)\b"
    r"|(?:the )?)|(?=TF?EU\b|(?:UK )?GDPR\b|ECHR\b))"
)
_JOINS_LIST = re.compile(
    r"(?: (?:of|to))?(?:,|,? (?:and|or|and/or|as well as|to)),? (?:(?:in|of|to|with|under) )?(?:the \w+ (?:sub)?paragraph of )?"
)
_PROVISIONS_OF = re.compile(r"\b(?:provisions?|[Aa]rticles|sections|Parts) of (?:the )?|^(?:In|Under) (?:the )?")
_LONGEST_RANGE = 200


@dataclass(frozen=True, slots=True)
class _Cited:
    """A phrase and the act that it cites. `act` is None for this act, and `is_stated` if the text says which."""

    phrase: Phrase
    act: Act | None
    is_stated: bool
    end: int


def references_in(document: Document, words: OwnWords, names: ActNames) -> list[Reference]:
    reader = _ReferenceReader(document, words, names)
    return list(dict.fromkeys(found for provision in words.provisions for found in reader.read(provision)))


class _ReferenceReader:
    """Reads provisions in order, as "that Act" and "that Article" may look back to an earlier one."""

    def __init__(self, document: Document, words: OwnWords, names: ActNames) -> None:
        self._document, self._amended, self._names = document, words.amended, names
        self._index = CitationIndex(document.provisions)
        self._targets = Targets(self._index)
        self._kinds: set[str] = {provision.kind for provision in document.provisions}
        self._earlier_texts: list[str] = []
        self._last_cited: dict[str, tuple[str, Act | None]] = {}  # by kind: its citation, and its act

    def read(self, provision: Provision) -> Iterator[Reference]:
        text = provision.text
        for cited in self._attributed(text):
            written = text[cited.phrase.start : cited.end]
            for citation, act, target in self._resolved(cited, provision):
                yield Reference(
                    provision=provision.key,
                    citation=provision.citation,
                    text=written,
                    target_citation=citation,
                    act=act.name if act else None,
                    act_identifier=act.identifier if act else None,
                    target=target.key if target else None,
                )
        if text:
            self._earlier_texts = [*self._earlier_texts[-7:], text]

    def _attributed(self, text: str) -> list[_Cited]:
        """The phrases with their acts. The last of a list names it for all: "Article 5 and Annex I of Directive …"."""
        cited = [self._with_act(phrase, text) for phrase in find_phrases(text)]
        following: _Cited | None = None
        for position in range(len(cited) - 1, -1, -1):
            current = cited[position]
            if following and _is_inside_gloss(text, current):
                continue
            gap = GLOSS.match(text, current.end)
            joined = following and gap and _JOINS_LIST.fullmatch(text, gap.end(), following.phrase.start)
            if following and joined and not current.is_stated and not current.phrase.pointer:
                cited[position] = _shared(current, following)
            following = cited[position]
        return cited

    def _with_act(self, phrase: Phrase, text: str) -> _Cited:
        gloss = GLOSS.match(text, phrase.end)
        link = _OF_ACT.match(text, gloss.end() if gloss else phrase.end)
        if link and link["thereof"]:
            return _Cited(phrase, self._last_named(text[: phrase.start]), True, link.end())
        is_attachment = rank(phrase.outermost.kind) == 0
        if link and (link["link"] in (None, "of") or is_attachment or "," in link[0][1:]):
            if link["pointer"] in ("this", "these"):
                return _Cited(phrase, None, True, link.end())
            if link["pointer"]:
                return _Cited(phrase, self._last_named(text[: phrase.start], link["kind"]), True, link.end())
            if named := self._names.at(text, link.end()):
                is_bare = named.act.name in ("Act", "Regulation", "Regulations", "Directive", "Order")
                act = self._last_named(text[: phrase.start], named.act.name) if is_bare else named.act
                return _Cited(phrase, act, True, named.end)
        return _Cited(phrase, None, False, phrase.end)

    def _last_named(self, text_before: str, kind: str = "") -> Act:
        for text in (text_before[-2000:], *reversed(self._earlier_texts)):
            for mention in reversed(self._names.mentions(text[-2000:])):
                if kind in mention.act.name or (kind == "Regulation" and "GDPR" in mention.act.name):
                    return mention.act
        return UNNAMED_ACT

    def _resolved(self, cited: _Cited, source: Provision) -> Iterator[tuple[str, Act | None, Provision | None]]:
        phrase, within = cited.phrase, None
        act = cited.act if cited.is_stated else self._implied_act(phrase, source)
        if phrase.pointer and phrase.pointer[0] == "this":
            holder = self._targets.holder(source, phrase.pointer[1])
            act, within = None, holder.citation if holder else None
        elif phrase.pointer and phrase.pointer[0] == "the":
            within = phrase.pointer[1].title()
        elif phrase.pointer and phrase.pointer[1] in self._last_cited:
            within, earlier_act = self._last_cited[phrase.pointer[1]]
            act = act if cited.is_stated else earlier_act
        if act and act.identifier and act.identifier == self._document.identifier:
            act = None
        items = [replace(item, path=self._normalised(item.path, act)) for item in phrase.items]
        for position, step in enumerate(items[-1].path):
            outermost = (*items[-1].path[:position], replace(step, labels=step.labels[:1]))
            if step.kind not in SUBDIVISIONS:
                self._last_cited[step.kind] = citation_of(outermost), act
        if act:
            yield from ((citation, act, None) for citation in _foreign_citations(items, within or ""))
            return
        previous: Provision | None = None
        for item in items:
            citation, target = self._targets.find(item, source, within)
            if item.closes_range and previous and target:
                yield from ((between.citation, None, between) for between in self._index.span(previous, target)[1:-1])
            yield citation, None, target
            previous = target

    def _normalised(self, path: Path, act: Act | None) -> Path:
        """At the start of a sentence, a UK section is spelt like an EU Section."""
        is_uk = "section" in self._kinds or "regulation" in self._kinds if act is None else " Act" in act.name
        if path[0].kind == "division" and (is_uk or (act and "section" in self._kinds)):
            path = (replace(path[0], kind="section"), *path[1:])
        elif "article" in self._kinds and act is None:
            path = tuple(replace(step, kind="division") if step.kind == "section" else step for step in path)
        return without_groupings(path)

    def _implied_act(self, phrase: Phrase, source: Provision) -> Act | None:
        """The act that the context gives to a citation that names none."""
        if source.key in self._amended:
            return self._amended[source.key]
        kind = self._normalised(phrase.items[0].path, None)[0].kind
        if kind in SUBDIVISIONS:
            return None
        holder = source
        while (parent := self._index.parent(holder)) and holder.unit and holder.after_line:
            lead_in = parent.text.split("\n")[holder.after_line - 1]
            for opening in _PROVISIONS_OF.finditer(lead_in):
                if (named := self._names.at(lead_in, opening.end())) and not lead_in.endswith("."):
                    return named.act
            holder = parent
        if kind in self._kinds:
            return None
        # An act made of sections has no Article 6, so that must be another's.
        _, last_act = self._last_cited.get(kind, ("", None))
        return last_act or UNNAMED_ACT


def _shared(current: _Cited, following: _Cited) -> _Cited:
    """Gives a phrase the holder and the act that the next in its list names."""
    phrase, outer = current.phrase, following.phrase.outer
    innermost = following.phrase.items[0].path[len(outer)]
    if phrase.outermost.kind in SUBDIVISIONS:
        if phrase.outermost.kind != innermost.kind or not (outer or following.phrase.pointer):
            return current
        items = [replace(item, path=outer + item.path) for item in phrase.items]
        phrase = replace(phrase, items=items, outer=outer, pointer=following.phrase.pointer)
    return _Cited(phrase, following.act, following.is_stated, current.end)


def _is_inside_gloss(text: str, cited: _Cited) -> bool:
    window = max(0, cited.phrase.start - 200)
    before = text[window : cited.phrase.start]
    return before.count("(") > before.count(")")


def _foreign_citations(items: list[Item], within: str) -> Iterator[str]:
    """Without the other act to hand, a range is filled in by counting."""
    for previous, item in zip([None, *items], items, strict=False):
        if item.closes_range and previous and previous.path[:-1] == item.path[:-1]:
            first, last = previous.path[-1], item.path[-1]
            for label in (
                _labels_between(first.labels[-1], last.labels[-1]) if first.labels[:-1] == last.labels[:-1] else ()
            ):
                yield citation_of((*item.path[:-1], replace(last, labels=(*last.labels[:-1], label))), within)
        yield citation_of(item.path, within)


def _labels_between(first: str, last: str) -> list[str]:
    if first.isdecimal() and last.isdecimal() and int(last) - int(first) <= _LONGEST_RANGE:
        return [str(number) for number in range(int(first) + 1, int(last))]
    if (
        len(first) == len(last) == 1
        and first.islower()
        and last.islower()
        and (first, last) not in (("i", "v"), ("i", "x"))
    ):
        return [chr(code) for code in range(ord(first) + 1, ord(last))]
    return []
