"""Reads the XHTML of EUR-Lex and Cellar: Official Journal and consolidated texts, bare or inside the portal's page."""

from docuclear.documents.document import Document
from docuclear.documents.reading.eu.eurlex.markers import credit_amendments, listed_instruments
from docuclear.documents.reading.eu.eurlex.markup import blocks_of
from docuclear.documents.reading.eu.eurlex.masthead import links_of, masthead_of
from docuclear.documents.reading.eu.eurlex.page import legal_text
from docuclear.documents.reading.eu.eurlex.unclassed import restore_classes
from docuclear.documents.reading.eu.instruments import in_listed_order
from docuclear.documents.reading.eu.provisions import provisions_of


def read_eurlex(data: bytes) -> Document:
    root = legal_text(data)
    restore_classes(root)
    if instruments := listed_instruments(root):
        credit_amendments(root, instruments)
    blocks = blocks_of(root)
    provisions = provisions_of(blocks)
    masthead = masthead_of(root, blocks)
    return Document(
        title=masthead.title,
        format="eurlex-consolidated" if masthead.is_consolidated else "eurlex-oj",
        provisions=provisions,
        links=links_of(root),
        language=masthead.language,
        identifier=masthead.celex,
        effective_on=masthead.date,
        amended_by=in_listed_order(instruments.values()),
    )
