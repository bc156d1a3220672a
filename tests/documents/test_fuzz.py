"""A damaged file gives a document or a refusal, and nothing else. DOCUCLEAR_FUZZ sets the tries for each form."""

import os
import random
import re
from contextlib import suppress

import pytest

from docuclear.base.errors import UnreadableError
from docuclear.documents.reading.formats import read_document
from tests.documents import eu_markups, eurlex_markup, uk_markups
from tests.documents.office_files import paragraph, word_file
from tests.documents.printing import draw, pdf_of
from tests.documents.uk_markups import Unit
from tests.publisher import page

TRIES = int(os.environ.get("DOCUCLEAR_FUZZ", "60"))
PIECE = re.compile(rb"<[^<>]*>|[^<\s]+|\s+|<")
LEAF = re.compile(rb"<([\w.:]+)[^<>]*>[^<]*</\1>")
ODD = [b"", b"\0", b"\xff", b"<", b"&", b"&#0;", b"(", b"-1", b"9" * 5000, "²".encode(), "“".encode(), b"\n#", b"(i)"]
UK_ACT = (Unit("P1", "1", "Bees", (Unit("P2", "1", None, ("Keep:", Unit("P3", "a", None, ("bees.",)))),)),)


def eu_act(m):
    duties = m.point("(a)", "fly:", m.point("(i)", "low,")), m.point("(b)", "land.")
    article = m.article("Article 1", m.paragraph("1.", "Owners shall:", *duties))
    return m.act(m.division("CHAPTER I", "FLYING"), article, m.annex("ANNEX I", m.numbered("1.", "Silk.")))


EU = [eurlex_markup.Journal, eurlex_markup.Consolidation, eurlex_markup.FlatConsolidation, eu_markups.PlainHtml]
EU += [eu_markups.Formex, eu_markups.ZippedFormex, eu_markups.ConsolidatedFormex, eu_markups.UnclassedConsolidation]
SEEDS = {
    **{markup.__name__: eu_act(markup()) for markup in EU},
    **{name: write(UK_ACT) for name, write in uk_markups.MARKUPS.items()},
    "page": page('</p><ol start="3"><li value="4">often</li></ol><table><tr><td colspan="2">a</td></tr></table><p>'),
    "markdown": b"# Bees\n\n## Hives\n\n1. Keep **bees**.\n   - (a) well\n\n| a | b |\n| --- | --- |\n| 1 | 2 |\n",
    "text": b"Bees Act\n\nArticle 1\nScope\n\n1. Keepers shall:\n(a) feed;\n(i) daily.\n\nArticle 2\n\nNone.\n",
    "pdf": pdf_of([draw("1. Keepers must feed their bees.", 72, 300)]),
    "docx": word_file(paragraph("1. Keepers must feed their bees.")),
}


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        # Whole elements and values too, or the parser would refuse nearly all before a reader saw any.
        pattern = chance.choice([PIECE, LEAF, re.compile(rb'(?<==")[^"]*|(?<=>)[^<]+'), re.compile(rb"\d+")])
        if found := list(pattern.finditer(data)):
            piece = chance.choice(found)
            other = chance.choice([b"", piece[0] * 2, chance.choice(found)[0], chance.choice(ODD)])
            data = data[: piece.start()] + other + data[piece.end() :]
    return data[: chance.randrange(len(data) + 1)] if chance.random() < 0.05 else data


@pytest.mark.parametrize("form", SEEDS)
@pytest.mark.slow
def test_damage_is_read_or_refused(form):
    chance = random.Random(form)
    for _ in range(TRIES):
        with suppress(UnreadableError):
            keys = [provision.key for provision in read_document(damaged(SEEDS[form], chance)).provisions]
            assert len(set(keys)) == len(keys)
