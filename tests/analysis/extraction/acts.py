"""Short acts built as trees, so that these tests do not depend on any reader."""

from docuclear.documents.document import Document, Kind
from docuclear.documents.reading.tree import Node, freeze


def node(kind: Kind, label: object, *content: str | Node, heading: str | None = None, repealed: bool = False) -> Node:
    return Node(kind, str(label), heading, list(content), repealed)


def article(label: object, *content: str | Node, heading: str | None = None) -> Node:
    return node("article", label, *content, heading=heading)


def section(label: object, *content: str | Node) -> Node:
    return node("section", label, *content)


def paragraph(label: object, *content: str | Node) -> Node:
    return node("paragraph", label, *content)


def point(label: object, *content: str | Node) -> Node:
    return node("point", label, *content)


def act(*roots: Node, language: str = "en", identifier: str | None = None) -> Document:
    return Document("Kites Act", "test", freeze(list(roots)), language=language, identifier=identifier)
