"""A document as Markdown."""

import re
from collections import defaultdict
from collections.abc import Iterator

from docuclear.document import Document, Provision

_MARKUP = re.compile(r"([\\`*_\[\]<>#])")


def to_markdown(document: Document) -> str:
    children: dict[str | None, list[Provision]] = defaultdict(list)
    for provision in document.provisions:
        children[provision.parent].append(provision)

    def blocks(provision: Provision, depth: int) -> Iterator[str]:
        lines = _escape(provision.text).splitlines()
        heading = _escape(provision.heading or "")
        if provision.kind in ("paragraph", "point"):
            leads_in = lines and not any(child.after_line == 0 for child in children[provision.key])
            opening = [f"({provision.label})" if provision.label else "", heading and f"**{heading}**"]
            yield " ".join(filter(None, [*opening, lines[0] if leads_in else ""]))
            written = 1 if leads_in else 0
        else:
            name = _escape(provision.citation) if provision.label or not heading else ""
            yield f"{'#' * min(depth, 6)} {': '.join(filter(None, [name, heading]))}"
            written = 0
        if provision.repealed:
            yield "*Repealed.*"
        for child in children[provision.key]:
            yield from lines[written : child.after_line]
            written = max(written, child.after_line)
            yield from blocks(child, depth + 1)
        yield from lines[written:]

    body = (block for provision in children[None] for block in blocks(provision, 2) if block)
    return "\n\n".join([f"# {_escape(document.title)}", *body]) + "\n"


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\1", text)
