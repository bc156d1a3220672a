"""Word-level redlines."""

import re
from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any, Literal, NamedTuple

from docuclear.fields import as_text
from docuclear.wording import comparable

# "6(1)(a)" and "£5,000" are each one word. A space goes with the word after it.
_WORD = re.compile(r"\s*(?:[^\s.,;:]+(?:[.,:][^\s.,;:]+)*|\S)")


class Span(NamedTuple):
    edit: Literal["kept", "deleted", "inserted"]
    text: str


def redline_of(step: Mapping[str, Any]) -> list[Span]:
    """Of one field's `{from, to}`. A list shows only the items that came or went."""
    if not any(isinstance(value, list) for value in step.values()):
        return redline(as_text(step["from"]), as_text(step["to"]))
    before, after = (Counter(value if isinstance(value, list) else []) for value in (step["from"], step["to"]))
    moved = [*(Span("deleted", item) for item in before - after), *(Span("inserted", item) for item in after - before)]
    return [span for item in moved for span in (Span("kept", "\n"), item)]


def redline(before: str | None, after: str | None) -> list[Span]:
    """The kept and inserted spans spell the new text. A change in the style of quotes is not marked."""
    old, new = _WORD.findall(before or ""), _WORD.findall(after or "")
    # Ignoring common words as anchors blurs a short redline, and is all that keeps a very long one quick.
    matcher = SequenceMatcher(None, [*map(comparable, old)], [*map(comparable, new)], autojunk=len(new) > 3000)
    spans = []
    for operation, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if operation in ("delete", "replace"):
            spans.append(Span("deleted", "".join(old[old_start:old_end])))
        if operation != "delete":
            spans.append(Span("kept" if operation == "equal" else "inserted", "".join(new[new_start:new_end])))
    return spans
