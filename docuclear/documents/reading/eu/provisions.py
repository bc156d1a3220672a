"""The last step of every reader of EU markup: from blocks to provisions, or to a refusal."""

from itertools import dropwhile, takewhile

from docuclear.base.errors import UnreadableError
from docuclear.documents.document import Provision
from docuclear.documents.reading.eu.blocks import HEADINGS, Block, Role
from docuclear.documents.reading.eu.outline import outline
from docuclear.documents.reading.tree import freeze


def provisions_of(blocks: list[Block]) -> tuple[Provision, ...]:
    roots = outline(blocks)
    provisions = freeze(roots)
    is_an_act = any(block.role in HEADINGS for block in blocks)
    if not is_an_act or not any(provision.text or provision.repealed for provision in provisions):
        raise UnreadableError(
            "It holds no legal text. EUR-Lex may have this version only as a PDF, or not have it yet."
        )
    if all(node.kind == "recital" for node in roots):
        raise UnreadableError("It is cut off. It has recitals and nothing after them.")
    return provisions


def title_lines(blocks: list[Block]) -> list[str]:
    from_title = dropwhile(lambda block: block.role not in (Role.TITLE, Role.ARTICLE), blocks)
    return [block.text for block in takewhile(lambda block: block.role is Role.TITLE, from_title)]
