"""The text of Formex's inline elements, as the Official Journal prints it."""

import re

from docuclear.base.xml_parsers import Element
from docuclear.documents.reading.eu.lines import CALL, RAISED, uncredited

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


def stand_in(element: Element) -> str | None:
    """What replaces an inline element whole, or None if its text counts."""
    kind = element.get("TYPE", "")
    if element.tag == "NOTE":
        return CALL
    if element.tag in ("QUOT.START", "QUOT.END"):
        code = element.get("CODE", "")
        return chr(int(code, 16)) if _CODE.fullmatch(code) else '"'
    if element.tag in ("OP.MATH", "OP.CMP"):
        return f" {_OPERATORS.get(kind, kind)} "
    if element.tag == "FT" and kind in ("NUMBER", "DECIMAL") and len(element) == 0:
        text = element.text or ""
        figure = uncredited(text)
        return _WHOLE_NUMBER.sub(lambda digits: f"{int(digits[0]):,}".replace(",", " "), figure) + text[len(figure) :]
    return None


def surroundings(element: Element) -> tuple[str, str]:
    """What goes before and after an inline element's text."""
    if element.tag == "HT" and element.get("TYPE") == "SUP":
        return RAISED, ""
    if element.tag == "EXPR":
        return _BRACKETS.get(element.get("TYPE", ""), ("", ""))
    return _AROUND.get(str(element.tag), ("", ""))


def styled(element: Element, text: str) -> str:
    if element.tag != "HT" or element.get("TYPE") != "UC":
        return text
    words = uncredited(text)
    return words.upper() + text[len(words) :] if text.startswith(words) else text
