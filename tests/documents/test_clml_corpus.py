import re
from collections import Counter
from functools import cache

import pytest
from lxml import etree

from docuclear.documents.reading.formats import read_document
from tests.corpus import FOLDER, corpus_bytes, manifest, needs_corpus
from tests.documents.outcomes import amendments

pytestmark = needs_corpus
UK = manifest("uk") if FOLDER.is_dir() else {"documents": [], "pairs": []}
LAWS = {d["file"]: d["expect"] for d in UK["documents"] if d.get("markup") == "clml" and "no_text" not in d["expect"]}
PAIRS = [pair for pair in UK["pairs"] if pair["before"] in LAWS and pair["after"] in LAWS]
KINDS = ("changed", "added", "removed")


@cache
def read(name):
    return read_document(corpus_bytes(f"uk/{name}"))


def characters(text):
    return "".join(re.findall(r"[^\W_]", text))


@pytest.mark.parametrize("name", LAWS)
def test_sections_and_their_opening_words(name):
    provisions = read(name).provisions
    units = [p for p in provisions if p.kind in ("section", "regulation", "article") and p.citation == p.unit]
    assert len(units) == LAWS[name]["sections"]
    assert not [p.key for p in provisions if "~" in p.key]
    texts = {p.citation: characters(p.text) for p in provisions}
    for spot in LAWS[name]["spot"]:
        assert texts[spot["citation"]].startswith(characters(spot["starts_with"]))


@pytest.mark.parametrize("name", LAWS)
def test_no_word_is_lost_or_read_twice(name):
    """Numbers become labels, or are spelt out in the text, so they are left out on both sides."""
    root = etree.fromstring(corpus_bytes(f"uk/{name}"))
    parts = root.xpath(
        "*/*[local-name()='Body' or local-name()='EUBody'] | */*/*[local-name()='Schedule']"
        " | */*/*[local-name()='EUPreamble']/*[local-name()='Division']"
    )
    published, numbers = Counter(), Counter()
    for part in parts:
        etree.strip_elements(part, "{*}SignedSection", with_tail=False)
        for number in part.iter("{*}Number", "{*}Pnumber"):
            numbers.update(re.findall(r"\w+", "".join(number.itertext())))
            number.clear(keep_tail=True)
        for block in part.iter("{*}Text", "{*}Title", "{*}td", "{*}th", "{*}Key", "{*}mi", "{*}mn", "{*}mtext"):
            block.text, block.tail = f" {block.text or ''}", f" {block.tail or ''}"
        for gap in part.iter("{*}Character", "{*}Subtitle", "{*}Reference", "{*}AppendText"):
            gap.text = f" {gap.text or ''}"
        published.update(re.findall(r"[^\W_]+", "".join(part.itertext())))
    found = Counter(re.findall(r"[^\W_]+", " ".join(f"{p.heading or ''} {p.text}" for p in read(name).provisions)))
    assert not published - found
    extra = found - published - numbers
    assert not [word for word in extra if not re.fullmatch(r"[a-z]{1,2}|[ivx]+", word)]  # the letters of lists


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair["after"])
def test_a_pair_is_exact_down_to_the_subsection(pair):
    changes = amendments(read(pair["before"]), read(pair["after"]))
    units = {c.entity.unit for c in changes if c.entity.unit and not re.fullmatch(r"Schedule \w+", c.entity.unit)}
    assert units == {unit for kind in KINDS for unit in pair[kind]}
    subsections = {
        match[0]
        for change in changes
        if change.entity.unit in pair["changed"]
        and (match := re.match(r"section \w+\([A-Z]?\d\w*\)", change.entity.citation))
    }
    # The publisher's id for a substituted subsection may end in "n1", which is no part of its number.
    assert subsections == {re.sub(r"n\d\)", ")", name) for kind in KINDS for name in pair["subsections"][kind]}
