"""Reads the XHTML of EUR-Lex and Cellar: Official Journal and consolidated texts, bare or inside the portal's page."""

from docuclear.document import Document
from docuclear.errors import UnreadableError
from docuclear.reading.blocks import HEADINGS
from docuclear.reading.eu_outline import outline
from docuclear.reading.eurlex.markup import blocks_of
from docuclear.reading.eurlex.masthead import links_of, masthead_of
from docuclear.reading.eurlex.page import legal_text
from docuclear.reading.tree import freeze

__all__ = ["read_eurlex"]


def read_eurlex(data: bytes) -> Document:
    root = legal_text(data)
    try:
        blocks = blocks_of(root)
        roots = outline(blocks)
        provisions = freeze(roots)
    except RecursionError as error:
        raise UnreadableError("its markup is nested too deeply to be an act") from error
    is_an_act = any(block.role in HEADINGS for block in blocks)
    if not is_an_act or not any(provision.text or provision.repealed for provision in provisions):
        raise UnreadableError("it holds no legal text: EUR-Lex may have this version only as a PDF, or not yet")
    if all(node.kind == "recital" for node in roots):
        raise UnreadableError("it is cut off: it has recitals and nothing after them")
    masthead = masthead_of(root, blocks)
    return Document(
        title=masthead.title,
        format="eurlex-consolidated" if masthead.is_consolidated else "eurlex-oj",
        provisions=provisions,
        links=links_of(root),
        language=masthead.language,
        identifier=masthead.celex,
        effective_on=masthead.date,
        amended_by=masthead.amended_by,
    )
