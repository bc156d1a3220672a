"""Parses the files of one Formex publication, and puts them in reading order."""

import re
from dataclasses import dataclass

from lxml import etree

from docuclear.base.errors import UnreadableError
from docuclear.base.xml_parsers import Element, xml_parser

_DESCRIPTORS = ("DOC", "PUBLICATION")  # the list of an act's files, and the contents of the Journal's issue
_ROOT = re.compile(rb"<([A-Z][A-Z.]*)[\s>]")


@dataclass(frozen=True, slots=True)
class Publication:
    parts: list[Element]  # the act, then its annexes
    date: str | None  # as YYYYMMDD


def publication_of(files: dict[str, bytes]) -> Publication:
    roots = {name: _parse(data) for name, data in sorted(files.items())}
    descriptors = [root for root in roots.values() if _is_descriptor(root)]
    texts = {name: root for name, root in roots.items() if not _is_descriptor(root)}
    if not texts:
        raise UnreadableError("It holds no legal text, and only lists the act's files. Give the zip that holds them.")
    lists = [root for root in descriptors if root.tag == "DOC"]
    listed = [reference.get("FILE", "") for root in lists for reference in root.iterfind("FMX//REF.PHYS")]
    listed = [name for name in listed if name.lower().endswith(".xml")]
    for name in listed:
        _require(name, texts)
    included = _include(texts)
    unlisted = sorted(texts, key=lambda name: texts[name].tag == "ANNEX")
    parts = [texts[name] for name in dict.fromkeys(listed + unlisted) if name not in included]
    if len(lists) > 1 or (not lists and sum(part.tag in ("ACT", "CONS.ACT") for part in parts) > 1):
        raise UnreadableError("It holds several acts, or one in several languages. Give one at a time.")
    if not parts:
        raise UnreadableError("Its XML is damaged. Its files include one another.")
    dates = (day.get("ISO") for root in lists for day in root.iterfind("PUBLICATION.REF/DATE"))
    return Publication(parts, next(dates, None))


def _parse(data: bytes) -> Element:
    # Processing instructions stay: they are a consolidation's markers.
    parser = xml_parser(internal_entities=True, remove_comments=True)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        root = _ROOT.search(data)
        if root and b"</" + root[1] + b">" not in data:
            raise UnreadableError(f"It is cut off. The XML stops before </{root[1].decode()}>.") from error
        raise UnreadableError(f"Its XML is damaged. {error.msg}.") from error


def _is_descriptor(root: Element) -> bool:
    return root.tag in _DESCRIPTORS and root.find("CONTENTS") is None


def _include(texts: dict[str, Element]) -> set[str]:
    """Moves each file that another quotes or embeds to its place there, and says which those are."""
    places = [
        place
        for root in texts.values()
        for place in root.iterfind(".//INCL.ELEMENT[@TYPE='FORMEX.DOC']")
        if next(place.iterancestors("INCLUSIONS"), None) is None
    ]
    included: set[str] = set()
    for place in places:
        name = place.get("FILEREF", "")
        _require(name, texts)
        if name in included or texts[name] in place.iterancestors():
            raise UnreadableError(f"Its XML is damaged. It includes {name} twice, or within itself.")
        included.add(name)
        place.append(texts[name])
    return included


def _require(name: str, texts: dict[str, Element]) -> None:
    if name not in texts:
        raise UnreadableError(f"It is cut off. Part of it is in {name}, which is missing. Give the whole zip.")
