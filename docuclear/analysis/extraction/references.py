"""Cross-references: which provision, and of which act, each citation in a document means."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from docuclear.analysis.extraction.acts import UNNAMED_ACT, Act, ActNames
from docuclear.analysis.extraction.amendments import MODIFIES, OPENS_AMENDMENTS, amended_acts
from docuclear.analysis.extraction.attribution import AttributedPhrase, Attribution
from docuclear.analysis.extraction.citing import GLOSS, CitationItem, Path, rank
from docuclear.analysis.extraction.lookup import CitationIndex
from docuclear.analysis.extraction.records import Reference
from docuclear.analysis.extraction.targets import SUBDIVISIONS, Targets, citation_of, without_groupings
from docuclear.documents.document import Document, Provision

_SETS_SCENE = re.compile(r"(?:^|[,;] |\n)[Ii]n $|(?:provisions|points|paragraphs|subsections) (?:of|in) $")
_IS_MODIFIED = re.compile(rf"{GLOSS.pattern} ha(?:s|ve) effect")
_PROVISIONS_OF = re.compile(r"(?:provisions?|[Aa]rticles|sections|Parts) of (?:the )?|^(?:In|Under) (?:the )?")
_OPENING_WORDS = re.compile(r"(?:[Ii]n |the remaining provisions of )?")
_LONGEST_RANGE = 200


class _Scene(Struct, frozen=True):
    """A provision that the text has turned to ("in section 73—"), and in which the next citations lie."""

    citation: str
    kind: str
    act: Act | None


def references_in(document: Document, provisions: list[Provision], names: ActNames) -> list[Reference]:
    """`provisions` are the document's own words: see `amendments.own_words`."""
    reader = _ReferenceReader(document, amended_acts(provisions, names), names)
    return list(dict.fromkeys(found for provision in provisions for found in reader.read(provision)))


class _ReferenceReader:
    """Reads provisions in order, as a citation may lean on the ones before it."""

    def __init__(self, document: Document, amended: dict[str, Act], names: ActNames) -> None:
        self._document, self._amended, self._names = document, amended, names
        self._attribution = Attribution(names)
        self._index = CitationIndex(document.provisions)
        self._targets = Targets(self._index)
        self._kinds: set[str] = {provision.kind for provision in document.provisions}
        self._has_roman_chapters = any(p.kind == "chapter" and p.label.isalpha() for p in document.provisions)
        self._last_cited: dict[str, _Scene] = {}  # by kind, for "that Article"
        self._scenes: dict[str | None, _Scene] = {}  # by the key of the provision whose children they govern
        self._acts_cited: dict[str, Counter[Act]] = defaultdict(Counter)  # by kind of provision

    def read(self, provision: Provision) -> Iterator[Reference]:
        text = provision.text
        all_cited = self._attribution.read(text) if text else []
        if not all_cited and provision.parent not in self._scenes:
            return
        is_amending = provision.key in self._amended or MODIFIES.search(text) is not None
        previous: _Scene | None = None
        scene, scene_end = self._scenes.get(provision.parent), 0
        for position, cited in enumerate(all_cited):
            start = cited.phrase.start
            adjoins = _OPENING_WORDS.fullmatch(text, scene_end, start) is not None
            governing = previous if cited.is_of_previous else scene if adjoins or is_amending else None
            written = text[start : cited.end]
            for citation, act, target, range_from in self._resolved(cited, provision, governing):
                name, identifier = (act.name, act.identifier) if act else (None, None)
                key = target.key if target else None
                yield Reference(provision.key, provision.citation, written, citation, name, identifier, key, range_from)
                previous = _Scene(citation, cited.phrase.items[-1].path[-1].kind, act)
            if _SETS_SCENE.search(text, max(0, start - 20), start) or (
                is_amending and _IS_MODIFIED.match(text, cited.end)
            ):
                gloss = GLOSS.match(text, cited.end)
                scene, scene_end = previous, (gloss.end() if gloss else cited.end) + len(", ")
            elif previous and position == 0 and is_amending and OPENS_AMENDMENTS.search(text):
                self._scenes[provision.key] = previous
                if provision.kind == "paragraph" and provision.unit != provision.citation:
                    self._scenes[provision.parent] = previous
        if scene and (scene_end >= len(text) - 3 or is_amending):
            self._scenes.setdefault(provision.key, scene)

    def _resolved(
        self, cited: AttributedPhrase, source: Provision, scene: _Scene | None
    ) -> Iterator[tuple[str, Act | None, Provision | None, str | None]]:
        act, within = self._place(cited, source, scene)
        items = [
            CitationItem(self._normalised(i.path, act), i.closes_range, i.subparagraph) for i in cited.phrase.items
        ]
        self._remember(items[-1].path, act, cited.is_stated)
        if act or cited.is_unnumbered:
            yield from ((citation, act, None, first) for citation, first in _counted_out(items, within or ""))
            return
        previous: Provision | None = None
        for item in items:
            citation, target = self._targets.find(item, source, within)
            if target is None and scene and not cited.phrase.pointer:
                citation, target = max((citation, target), self._targets.find(item, source), key=lambda t: bool(t[1]))
            if item.closes_range and previous and target:
                yield from (
                    (between.citation, None, between, None) for between in self._index.span(previous, target)[1:-1]
                )
            yield citation, None, target, None
            previous = target

    def _place(self, cited: AttributedPhrase, source: Provision, scene: _Scene | None) -> tuple[Act | None, str | None]:
        """The act that is cited, None for this one, and the provision within which, where the text fixes one."""
        act, within = cited.act, None
        pointer, kind = cited.phrase.pointer or ("", "")
        own_kind = self._normalised(cited.phrase.items[0].path, act)[0].kind
        if pointer == "this":
            holder = self._targets.holder(source, kind)
            return None, holder.citation if holder else None
        if pointer and pointer != "the" and (earlier := self._last_cited.get(kind)):
            act, within = act if cited.is_stated else earlier.act, earlier.citation
        elif not cited.is_stated and scene and (cited.is_of_previous or _lies_within(own_kind, scene)):
            act, within = scene.act, scene.citation if rank(own_kind) != rank("article") else None
        elif not cited.is_stated and _needs_schedule(cited, source) and (earlier := self._last_cited.get("schedule")):
            act, within = earlier.act, earlier.citation
        elif not cited.is_stated:
            act = self._amended.get(source.key) or self._implied_act(own_kind, cited, source)
        if pointer == "the":
            within = kind.title()
        is_this_act = act and (act.name == self._document.title or act.identifier == (self._document.identifier or ""))
        return None if is_this_act else act, within

    def _implied_act(self, kind: str, cited: AttributedPhrase, source: Provision) -> Act | None:
        """The act that the context gives to a citation that names none."""
        if kind in SUBDIVISIONS:
            return None
        holder = source
        while holder.unit and holder.after_line and (parent := self._index.parent(holder)):
            lead_in = parent.text.split("\n")[holder.after_line - 1]
            for opening in () if lead_in.endswith(".") else _PROVISIONS_OF.finditer(lead_in):
                named = self._names.at(lead_in, opening.end())
                if named and ("GDPR" not in named.act.name or kind in ("article", "chapter", "annex")):
                    return named.act
            holder = parent
        is_roman = cited.phrase.outermost.labels[0].isalpha()
        is_foreign_chapter = kind == "chapter" and is_roman and not self._has_roman_chapters
        if kind in self._kinds and not is_foreign_chapter:
            return None
        # An act made of sections has no Article 6: that is in the act whose articles it cites most.
        most_cited = self._acts_cited["article" if is_foreign_chapter else kind].most_common(1)
        return most_cited[0][0] if most_cited else UNNAMED_ACT

    def _normalised(self, path: Path, act: Act | None) -> Path:
        """At the start of a sentence a UK section is spelt like an EU Section, and older EU acts write "section"."""
        is_uk = "section" in self._kinds or "regulation" in self._kinds or (act is not None and " Act " in act.name)
        if is_uk and path[0].kind == "division":
            path = (replace(path[0], kind="section"), *path[1:])
        elif not is_uk and "article" in self._kinds:
            path = tuple(replace(step, kind="division") if step.kind == "section" else step for step in path)
        return without_groupings(path) if len(path) > 1 else path

    def _remember(self, path: Path, act: Act | None, is_stated: bool) -> None:
        for position, step in enumerate(path):
            if step.kind not in SUBDIVISIONS:
                whole = (*path[:position], replace(step, labels=step.labels[:1]))
                self._last_cited[step.kind] = _Scene(citation_of(whole), step.kind, act)
        if act and is_stated:
            self._acts_cited[path[0].kind][act] += 1


def _needs_schedule(cited: AttributedPhrase, source: Provision) -> bool:
    """A section has no "paragraph 4": that is in the schedule under discussion."""
    step = cited.phrase.outermost
    return step.kind == "paragraph" and not step.bracketed and source.key.startswith("section-")


def _lies_within(kind: str, scene: _Scene) -> bool:
    if scene.kind == "schedule":
        return kind in ("part", "paragraph")
    return rank(kind) > rank(scene.kind)


def _counted_out(items: list[CitationItem], within: str) -> Iterator[tuple[str, str | None]]:
    """Without the other act to hand, a range is filled in by counting."""
    yield citation_of(items[0].path, within), None
    for previous, item in pairwise(items):
        first, last = previous.path[-1], item.path[-1]
        if item.closes_range and (previous.path[:-1], first.labels[:-1]) == (item.path[:-1], last.labels[:-1]):
            for label in _labels_between(first.labels[-1], last.labels[-1]):
                yield citation_of((*item.path[:-1], replace(last, labels=(*last.labels[:-1], label))), within), None
        yield citation_of(item.path, within), citation_of(previous.path, within) if item.closes_range else None


def _labels_between(first: str, last: str) -> list[str]:
    if first.isdecimal() and last.isdecimal() and int(last) - int(first) <= _LONGEST_RANGE:
        return [str(number) for number in range(int(first) + 1, int(last))]
    are_letters = len(first + last) == 2 and (first + last).islower() and (first + last).isalpha()
    if are_letters and first + last not in ("iv", "ix", "vx"):
        return [chr(code) for code in range(ord(first) + 1, ord(last))]
    return []
