"""CELEX numbers, by which the EU names its acts."""

import re
from urllib.parse import quote

CELLAR = "https://publications.europa.eu"
CELEX = re.compile(r"(?:celex[: ] ?)?([0-9CE]\d{4}[A-Z]{1,2}\d{3,4}(?:R?\(\d\d\))?(?:-\d{8})?)", re.IGNORECASE)


def celex_resource(number: str) -> str:
    return f"celex/{quote(number.upper())}"


def celex_address(typed: str) -> str | None:
    """A bare number, as its address at Cellar."""
    number = CELEX.fullmatch(typed)
    return f"{CELLAR}/resource/{celex_resource(number[1])}" if number else None
