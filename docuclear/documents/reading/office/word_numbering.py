"""Writes a Word file's automatic numbers into its text. xberg would count every list from 1, and "(a)" as "1."."""

import re
from copy import deepcopy

from lxml import etree

from docuclear.base.errors import UnreadableError
from docuclear.base.xml_parsers import Element, xml_parser

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5,
          "iv": 4, "i": 1}  # fmt: skip
_BODY, _NUMBERING, _STYLES = "word/document.xml", "word/numbering.xml", "word/styles.xml"
_MAX_NUMERAL = 4000


def with_literal_numbers(parts: dict[str, bytes]) -> dict[str, bytes]:
    """The same parts, with each paragraph's number as Word shows it."""
    parser = xml_parser()
    try:
        body, numbering, styles = (
            etree.fromstring(parts.get(name, b"<none/>"), parser) for name in (_BODY, _NUMBERING, _STYLES)
        )
        lists = _WordLists(numbering, styles)
        for paragraph in body.iter("{*}p"):
            if label := lists.next_label(paragraph):
                _insert_label(label, paragraph)
    except (etree.XMLSyntaxError, ValueError) as error:
        raise UnreadableError("It is a damaged Word file. Open it in Word, and save it again.") from error
    etree.strip_elements(styles, "{*}numPr")
    edited = {_BODY: body, _STYLES: styles}
    return parts | {name: etree.tostring(root, encoding="utf-8") for name, root in edited.items() if name in parts}


class _WordLists:
    def __init__(self, numbering: Element, styles: Element) -> None:
        self._styles = {_attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self._lists = {_attribute(item, "numId"): item for item in numbering.iterfind("{*}num")}
        self._schemes = {_attribute(item, "abstractNumId"): item for item in numbering.iterfind("{*}abstractNum")}
        self._counts: dict[Element, dict[int, int]] = {}  # lists that share a scheme count together
        self._restarted: set[tuple[Element, int]] = set()

    def next_label(self, paragraph: Element) -> str:
        """Empty for a paragraph that has none, or that a tracked change deletes."""
        instance = self._lists.get(self._inherited(paragraph, "numId"))
        scheme = None if instance is None else self._scheme_of(instance)
        if instance is None or scheme is None or paragraph.find("{*}pPr/{*}rPr/{*}del") is not None:
            return ""
        definitions = [*scheme.iterfind("{*}lvl"), *instance.iterfind("{*}lvlOverride/{*}lvl")]
        levels = {int(_attribute(level, "ilvl") or 0): level for level in definitions}
        depth = int(self._inherited(paragraph, "ilvl") or 0)
        if depth not in levels:
            return ""
        starts = {at: int(_value(level, "start") or 0) for at, level in levels.items()}
        counts = {at: count for at, count in self._counts.get(scheme, {}).items() if at <= depth}
        counts = {at: start for at, start in starts.items() if at < depth} | counts
        counts[depth] = counts.get(depth, starts[depth] - 1) + 1
        for override in instance.iterfind("{*}lvlOverride"):
            restart = _attribute(override, "ilvl") == str(depth) and _value(override, "startOverride")
            if restart and (instance, depth) not in self._restarted:
                self._restarted.add((instance, depth))
                counts[depth] = int(restart)
        self._counts[scheme] = counts
        return _label(levels, counts, depth)

    def _scheme_of(self, instance: Element) -> Element | None:
        scheme = self._schemes.get(_value(instance, "abstractNumId"))
        link = "" if scheme is None else _value(scheme, "numStyleLink")
        return next((other for other in self._schemes.values() if link and _value(other, "styleLink") == link), scheme)

    def _inherited(self, paragraph: Element, name: str) -> str:
        holder, seen = paragraph, set[str]()
        while not (found := _value(holder, "pPr", "numPr", name)):
            style = _value(holder, "pPr", "pStyle") if holder is paragraph else _value(holder, "basedOn")
            if style in seen or style not in self._styles:
                break
            seen.add(style)
            holder = self._styles[style]
        return found


def _label(levels: dict[int, Element], counts: dict[int, int], depth: int) -> str:
    def number(placeholder: re.Match[str]) -> str:
        at = int(placeholder[1]) - 1
        if at not in counts or at not in levels:
            return ""
        is_all_figures = levels[depth].find("{*}isLgl") is not None
        return _format_number(counts[at], "decimal" if is_all_figures else _value(levels[at], "numFmt"))

    if _value(levels[depth], "numFmt") == "bullet":
        return "•"
    return re.sub(r"%(\d)", number, _value(levels[depth], "lvlText"))


def _format_number(number: int, style: str) -> str:
    text = "" if style == "none" else str(number).zfill(2 if style == "decimalZero" else 1)
    if style.endswith("Letter") and 0 < number < _MAX_NUMERAL:
        rounds, letter = divmod(number - 1, 26)
        text = chr(ord("a") + letter) * (rounds + 1)
    elif style.endswith("Roman") and 0 < number < _MAX_NUMERAL:
        text = ""
        for numeral, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            text += numeral * times
    return text.upper() if style.startswith("upper") else text


def _insert_label(label: str, paragraph: Element) -> None:
    namespace = etree.QName(paragraph).namespace
    run = etree.Element(etree.QName(namespace, "r"))
    text = etree.SubElement(
        run, etree.QName(namespace, "t"), {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}
    )
    text.text = f"{label} "
    if (emphasis := paragraph.find("{*}r/{*}rPr")) is not None:  # so that a bold heading stays bold throughout
        run.insert(0, deepcopy(emphasis))
    etree.strip_elements(paragraph[0], "{*}numPr")
    paragraph.insert(1, run)


def _attribute(element: Element, name: str) -> str:
    return element.get(f"{{{etree.QName(element).namespace}}}{name}", "")


def _value(element: Element, *path: str) -> str:
    found = element.find("/".join(f"{{*}}{name}" for name in path))
    return "" if found is None else _attribute(found, "val")
