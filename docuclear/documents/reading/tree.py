"""The mutable tree that readers build, and its conversion into immutable provisions."""

from collections import Counter
from dataclasses import dataclass, field

from docuclear.documents.citations import ProvisionId, identify
from docuclear.documents.document import GROUPINGS, Kind, Provision
from docuclear.documents.wording import tidy


@dataclass(slots=True)
class Node:
    """A provision under construction. `content` holds its blocks of text and its children, in reading order."""

    kind: Kind
    label: str = ""
    heading: str | None = None
    content: "list[str | Node]" = field(default_factory=list)
    repealed: bool = False
    amended_by: list[str] = field(default_factory=list)


def freeze(roots: list[Node]) -> tuple[Provision, ...]:
    """The provisions in document order, with their keys and citations. A repeal covers all that it holds."""
    provisions: list[Provision] = []
    used_keys: Counter[str] = Counter()

    def visit(node: Node, parent: ProvisionId | None, after_line: int, repealed: bool) -> None:
        label, heading = tidy(node.label), tidy(node.heading or "") or None
        provision_id = identify(node.kind, label, heading, parent, used_keys)
        lines: list[str] = []
        children: list[tuple[Node, int]] = []
        for item in node.content:
            if isinstance(item, Node):
                children.append((item, len(lines)))
            elif line := tidy(item):
                lines.append(line)
        provisions.append(
            Provision(
                key=provision_id.key,
                parent=parent.key if parent else None,
                kind=node.kind,
                citation=provision_id.citation,
                heading=heading,
                text="\n".join(lines),
                repealed=repealed,
                unit=None if _is_bare_schedule_grouping(provision_id, lines) else provision_id.unit,
                label=label,
                after_line=after_line,
                amended_by=tuple(dict.fromkeys(node.amended_by)),
            )
        )
        for child, position in children:
            visit(child, provision_id, position, repealed or child.repealed)

    for root in roots:
        visit(root, None, 0, root.repealed)
    return tuple(provisions)


def _is_bare_schedule_grouping(provision_id: ProvisionId, lines: list[str]) -> bool:
    """A schedule's units are its paragraphs. Its Parts and cross-headings have none, unless they hold wording."""
    return (
        provision_id.kind in GROUPINGS
        and not lines
        and provision_id.holder is not None
        and provision_id.holder.kind == "schedule"
    )
