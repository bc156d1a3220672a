"""`extract` and `diff`: the commands that work on files, and need no home."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from docuclear.sources.local import read_file_as_document
from docuclear_app.cli.output import AsJson, Ignore, Keep, print_json, print_table, say, selectors_from, warn

_PROVISION_FIELDS = ("key", "parent", "kind", "citation", "heading", "text", "repealed")
_ACTORS_SHOWN = 8


def extract(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved act or page.")],
    keep: Keep = None,
    ignore: Ignore = None,
    as_json: AsJson = False,
) -> None:
    """Read a file's provisions, obligations and references. It needs no home."""
    from docuclear.analysis.extraction.extract import extract as extract_from

    document = read_file_as_document(file, selectors_from(keep, ignore))
    extraction = extract_from(document)
    warnings = document.warnings + extraction.warnings
    for warning in warnings:
        warn(f"warning: {warning}")
    if as_json:
        print_json(
            {
                **_fields(document, "title", "format", "language", "identifier", "effective_on"),
                **_fields(document, "amended_by", "unapplied_effects"),
                "provisions": [_fields(provision, *_PROVISION_FIELDS) for provision in document.provisions],
                "definitions": [_fields(entry, "term", "citation", "text") for entry in extraction.definitions],
                **_fields(extraction, "obligations", "references"),
                "warnings": warnings,
            }
        )
        return
    say(document.title)
    say(f"Read as {document.format}" + (f"; text dated {document.effective_on}" if document.effective_on else ""))
    found: dict[str, int] = {**Counter(provision.kind for provision in document.in_force)}
    found["repealed"] = len(document.provisions) - len(document.in_force)
    found |= {name[:-1]: len(getattr(extraction, name)) for name in ("obligations", "definitions", "references")}
    print_table(["Found", "Count"], ([name, f"{count:,}"] for name, count in found.items() if count))
    if actors := Counter(name for obligation in extraction.obligations for name in obligation.actor_terms):
        print_table(["Actor", "Obligations"], actors.most_common(_ACTORS_SHOWN))
    say("Add --json for the full text of each.")


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The earlier version.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The later version.")],
    keep: Keep = None,
    ignore: Ignore = None,
    as_json: AsJson = False,
) -> None:
    """Show which provisions differ between two files. It needs no home."""
    from docuclear.analysis.changes.compare import compare, entities_of
    from docuclear.analysis.changes.notes import with_notes

    before, after = (read_file_as_document(path, selectors_from(keep, ignore)) for path in (old, new))
    changes = [
        {
            **_fields(change.entity, "citation", "unit"),
            **_fields(change, "change", "delta", "note"),
            "effective_on": after.effective_on,
        }
        for change in with_notes(before, after, compare(entities_of(before), entities_of(after)))
        if not change.silent
    ]
    if as_json:
        print_json(changes)
        return
    from docuclear_app.cli.redlines import print_changes, summary

    print_changes(changes)
    say(f"{summary(changes)}." if changes else "The wording is the same.")


def _fields(record: object, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
