"""Which of the things that an act defines is a kind of which. Their providers are kinds of each other likewise."""

import re
from collections.abc import Iterable, Iterator

from docuclear.analysis.audience.parties import stemmed
from docuclear.analysis.extraction.records import Definition

Words = frozenset[str]

_GENUS = re.compile(r"\bmeans an? (?P<genus>(?:[\w-]+ ){1,4}?[\w-]+)(?:,| that| which| with)")
_LISTS_KINDS = re.compile(r"\b(?:one|any) of the following\b[^:]*:(?P<items>.*)", re.DOTALL)
_WORDS_IN_ITEM = 12  # an item names its kind before it explains it


class ThingHierarchy:
    def __init__(self, definitions: Iterable[Definition]) -> None:
        self._genera: list[tuple[Words, Words]] = []
        self._lists: list[tuple[Words, Words]] = []
        self._terms: set[Words] = set()
        for definition in definitions:
            self._terms.add(term := _words(definition.term))
            if listing := _LISTS_KINDS.search(definition.text):
                openings = (" ".join(item.split()[:_WORDS_IN_ITEM]) for item in listing["items"].split(";"))
                self._lists += [(_words(opening), term) for opening in openings]
            elif found := _GENUS.search(definition.text):
                self._genera.append((term, _words(found["genus"])))

    def wider_than(self, thing: Words) -> Iterator[Words]:
        """An online platform is a hosting service, and that is listed as an intermediary service."""
        yield from (genus for term, genus in self._genera if term <= thing)
        for item, term in self._lists:  # a qualified kind of a listed service is a qualified service
            if len(thing & item) > 1 and (wider := term | (thing - item)) in self._terms:
                yield wider

    def kinds_of_others(self) -> frozenset[Words]:
        """The defined things that are a kind of another."""
        return frozenset(term for term in self._terms if any(wider != term for wider in self.wider_than(term)))


def _words(text: str) -> Words:
    return frozenset(word for word in stemmed(text).split() if word[0].isalpha())
