"""The text of Formex's inline elements, as the Official Journal prints it."""

import re
from collections.abc import Iterator

from docuclear.base.xml_parsers import Element
from docuclear.documents.reading.eu.lines import NOTE_REF, SUPERSCRIPT, without_amenders

# Any other element starts a line, so that one unknown here can neither hide words nor run two together.
_INLINE = frozenset(
    {"HT", "FT", "DATE", "LINK", "IE", "NOTE", "QUOT.START", "QUOT.END", "ANONYMOUS", "ADDR", "PLACE"}
    | {"REF.DOC", "REF.DOC.OJ", "REF.DOC.ECR", "REF.DOC.SE", "REF.NP.ECR", "NO.CASE", "NO.ECLI", "NO.DOC.C"}
    | {"NO.ITEM", "ITEM.CONT", "ITEM.REF", "FORMULA"}
)
_OPERATORS = {
    "PLUS": "+", "MINUS": "−", "PLUSMINUS": "±", "MULT": "·", "CARTPROD": "×", "DIV": "/",
    "EQ": "=", "NE": "≠", "LT": "<", "LE": "≤", "GT": ">", "GE": "≥", "AP": "≈", "EQV": "≡",
}  # fmt: skip
_BRACKETS = {"BRACKET": ("(", ")"), "SQBRACKET": ("[", "]"), "BRACE": ("{", "}"), "BAR": ("|", "|")}
_AROUND = {
    "DIVIDEND": ("(", ")"), "DIVISOR": ("/(", ")"), "EXPONENT": ("^", " "), "IND": ("_", " "), "ROOT": ("√(", ")"),
    "SUM": ("∑", " "), "PRODUCT": ("∏", " "), "INTEGRAL": ("∫", " "), "OVER": (" ", " "), "UNDER": (" ", " "),
    "NO.ITEM": ("", " "), "ITEM.REF": (" ", ""),
}  # fmt: skip
_CODE = re.compile(r"[0-9A-Ca-c][0-9A-Fa-f]{3}|[0-9A-Fa-f]{2}")
_WHOLE_NUMBER = re.compile(r"(?<![\d.,])\d{4,30}(?!\d)")


def pieces(element: Element, in_formula: bool = False) -> Iterator[str | Element]:
    """Its text and its block elements, in order. Within a formula, every element is inline."""
    yield element.text or ""
    for child in element:
        if not isinstance(child.tag, str):
            pass  # a processing instruction: a page break or an amendment marker
        elif child.tag not in _INLINE and not in_formula:
            yield child
        elif (replacement := _replacement(child)) is not None:
            yield replacement
        else:
            before, after = _affixes(child)
            yield before
            for piece in pieces(child, in_formula or child.tag == "FORMULA"):
                yield _styled(child, piece) if isinstance(piece, str) else piece
            yield after
        yield child.tail or ""


def _replacement(element: Element) -> str | None:
    """What replaces an inline element whole, or None if its text counts."""
    kind = element.get("TYPE", "")
    if element.tag == "NOTE":
        return NOTE_REF
    if element.tag in ("QUOT.START", "QUOT.END"):
        code = element.get("CODE", "")
        return chr(int(code, 16)) if _CODE.fullmatch(code) else '"'
    if element.tag in ("OP.MATH", "OP.CMP"):
        return f" {_OPERATORS.get(kind, kind)} "
    if element.tag == "FT" and kind in ("NUMBER", "DECIMAL") and len(element) == 0:
        text = element.text or ""
        figure = without_amenders(text)
        return _WHOLE_NUMBER.sub(lambda digits: f"{int(digits[0]):,}".replace(",", " "), figure) + text[len(figure) :]
    return None


def _affixes(element: Element) -> tuple[str, str]:
    """What goes before and after an inline element's text."""
    if element.tag == "HT" and element.get("TYPE") == "SUP":
        return SUPERSCRIPT, ""
    if element.tag == "EXPR":
        return _BRACKETS.get(element.get("TYPE", ""), ("", ""))
    return _AROUND.get(str(element.tag), ("", ""))


def _styled(element: Element, text: str) -> str:
    if element.tag != "HT" or element.get("TYPE") != "UC":
        return text
    words = without_amenders(text)
    return words.upper() + text[len(words) :] if text.startswith(words) else text
