"""Small acts, built without a reader."""

from docuclear.documents.document import Document
from docuclear.documents.reading.tree import Node, freeze


def law(*nodes, **facts):
    return Document("Bees Regulation", "test", freeze(list(nodes)), **facts)


def article(label, *content, heading=None, **options):
    return Node("article", label, heading, list(content), **options)


def paragraph(label, *content):
    return Node("paragraph", label, content=list(content))


def points(*texts):
    return [Node("point", label, content=[text]) for label, text in zip("abcdef", texts, strict=False)]
