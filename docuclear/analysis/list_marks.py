"""Shows where a list stands in a provision's own text.

A change holds a provision's text without its points, which are provisions of their own. So the words that lead into a
list and the words that follow it are neighbouring lines, and would read as one sentence. A stored change does not say
where the list stood, so that is told from the lines: a lead-in that is not followed by its own items.
"""

import re
from collections.abc import Mapping
from typing import Any

LIST_MARK = "[list of points]"

_OF_AN_ACT = re.compile(r"(?:Article|section|regulation|Recital|Annex|Schedule)\b(?: [\dA-Z]|$)")
_LEADS_IN = re.compile(r"(?<!^where)[:—]$")
# Labelled or dashed items, quoted law, definitions, tables and formulas are all part of the provision's own text.
_OWN_ITEM = re.compile(r"\(\w{1,5}\) |[-–—•|] |(?:the |an? )?[‘“\"]|.* \| |\S+(?: \S+){0,2};$|[^a-z]*$")


def with_lists_marked(citation: str | None, step: Mapping[str, Any]) -> Mapping[str, Any]:
    """One field's `{from, to}`, for display."""
    return {end: marked_text(citation, value) if isinstance(value, str) else value for end, value in step.items()}


def marked_text(citation: str | None, text: str) -> str:
    if not _OF_AN_ACT.match(citation or ""):
        return text
    lines: list[str] = []
    for line in text.split("\n"):
        if lines and _LEADS_IN.search(lines[-1]) and not _OWN_ITEM.match(line):
            lines.append(LIST_MARK)
        lines.append(line)
    return "\n".join(lines)
