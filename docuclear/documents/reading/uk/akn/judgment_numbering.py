"""Tells a judgment's own paragraphs from the headings and quotations that are numbered like them."""

import re
from itertools import pairwise

from docuclear.base.xml_parsers import Element
from docuclear.documents.reading.tree import Node
from docuclear.documents.reading.uk.akn.judgment_text import heading_in, number_of

_NUMBER = re.compile(r"[\[(]?(\d{1,6})(?:\.\d+)*[A-Z]{0,2}[.\])]*")
_MAX_QUOTED_PARAGRAPHS = 10  # in paragraphs. A longer run is taken for the judge's own, after a slip or a fresh start.


def own_paragraphs(blocks: list[Element]) -> set[Element]:
    """The run of numbers decides. Where it cannot, the publisher's id does."""
    numbered = [(block, int(match[1])) for block in blocks if (match := _NUMBER.fullmatch(number_of(block)))]
    headings = {block for block, _ in numbered if heading_in(block)}
    found: set[Element] = set()
    count = 0
    for index, (block, number) in enumerate(numbered):
        ahead = numbered[index : index + _MAX_QUOTED_PARAGRAPHS + 1]
        upcoming = [later for _, later in ahead]
        follows = number == count + 1 and not number_of(block).startswith("(")
        if block in headings:
            # A short paragraph in italics looks like a heading, but the count would have a gap without it.
            is_own = follows and count > 0 and upcoming[1:2] == [number + 1] and number not in upcoming[1:]
        else:
            # A heading that happens to bear the missing number does not resume the count.
            run = [later for other, later in ahead if other not in headings]
            is_own = follows or (bool(block.get("eId")) and not _interrupts_count(count, run))
        if is_own:
            found.add(block)
            count = number
    return found


def is_quoted_paragraph(block: Element, before: Node) -> bool:
    """Of a block set beside a paragraph: whether its number neither starts a list there nor carries one on."""
    if not (match := re.fullmatch(r"\[?(\d{1,6})[.\]]?", number_of(block))):
        return False
    last = next((item.label for item in reversed(before.content) if isinstance(item, Node)), "")
    return int(match[1]) != 1 and last != str(int(match[1]) - 1)


def _interrupts_count(count: int, upcoming: list[int]) -> bool:
    """Whether these numbers stray from the count, which then resumes with a jump."""
    if count == 0 or upcoming[0] in (count, count + 1):
        return False
    return any(later == count + 1 and earlier != count for earlier, later in pairwise(upcoming))
