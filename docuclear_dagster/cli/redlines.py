"""Changes as word-level redlines in a terminal."""

from collections.abc import Iterable, Mapping
from typing import Any

from rich.text import Text

from docuclear.reports.redline import Span, redline
from docuclear_dagster.cli.output import console, counted, print_indented, printable, styled

_COLOURS = {"added": "green", "changed": "yellow", "removed": "red"}
# The brackets carry the meaning where there is no colour.
_MARKS = {"deleted": ("[-", "-]", "red strike"), "inserted": ("{+", "+}", "green underline")}
_CONTEXT_WORDS = 14


def print_changes(changes: Iterable[Mapping[str, Any]]) -> None:
    for change in changes:
        title = Text.assemble(styled(change["citation"], "bold"), " ", (change["change"], _COLOURS[change["change"]]))
        print_indented(title, 0)
        if change["note"]:
            print_indented(styled(change["note"], "italic cyan"), 2)
        for name, step in change["delta"].items():
            if spans := redline(step["from"], step["to"]):
                label = Text("" if name == "text" else f"{name}: ", "dim")
                print_indented(Text.assemble(label, _marked(spans)), 2)
        console().print()


def summary(changes: list[dict[str, Any]]) -> str:
    units = {change["unit"] for change in changes if change["unit"]}
    return f"{counted(len(changes), 'change')} in {counted(len(units), 'unit')}"


def _marked(spans: list[Span]) -> Text:
    text = Text()
    for position, span in enumerate(spans):
        words = printable(span.text)
        if span.edit == "kept":
            text.append(_shortened(words, opens=position == 0, closes=position == len(spans) - 1))
        else:
            opening, closing, style = _MARKS[span.edit]
            text.append(words.removesuffix(words.lstrip())).append(f"{opening}{words.lstrip()}{closing}", style)
    return text


def _shortened(kept: str, *, opens: bool, closes: bool) -> str:
    words = kept.split(" ")
    if len(words) <= 3 * _CONTEXT_WORDS:
        return kept
    return " ".join([*([] if opens else words[:_CONTEXT_WORDS]), "…", *([] if closes else words[-_CONTEXT_WORDS:])])
