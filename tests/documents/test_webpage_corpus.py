import re
from functools import cache

import pytest
from lxml import html

from docuclear.documents.reading.webpage import read_webpage
from tests.corpus import FOLDER, corpus_bytes, manifest, needs_corpus
from tests.documents.outcomes import amendments

pytestmark = needs_corpus
MANIFESTS = {folder: manifest(folder) for folder in ("uk", "web") if FOLDER.is_dir()}
PAGES = {
    f"{folder}/{document['file']}": document["expect"]
    for folder, listing in MANIFESTS.items()
    for document in listing["documents"]
    if document.get("markup") in ("html", "govuk-html")
}
PAIRS = [
    pytest.param(f"{folder}/{pair['before']}", f"{folder}/{pair['after']}", pair, id=pair["after"])
    for folder, listing in MANIFESTS.items()
    for pair in listing["pairs"]
    if f"{folder}/{pair['before']}" in PAGES
]
# Many sites do not mark their main content, so each page is also read with that mark taken off.
either_way = pytest.mark.parametrize("has_landmark", [True, False])


@cache
def read(name, has_landmark):
    data = corpus_bytes(name)
    return read_webpage(data if has_landmark else re.sub(rb"(</?)main\b", rb"\1div", data).replace(b'role="main"', b""))


def letters(text):
    return "".join(re.findall(r"[^\W_]", text))


@either_way
@pytest.mark.parametrize("name", PAGES)
def test_the_whole_article_is_read_and_no_boilerplate(name, has_landmark):
    provisions = read(name, has_landmark).provisions
    assert [letters(p.heading) for p in provisions if p.heading] == [letters(h) for h in PAGES[name]["headings"]]
    text = letters(" ".join(f"{p.heading or ''} {p.text}" for p in provisions))
    page = html.fromstring(corpus_bytes(name).decode())
    (article,) = page.xpath("//*[@id='article-contents' or @class='govspeak']")
    assert text.endswith(letters(article.text_content()))
    assert not [phrase for phrase in PAGES[name]["excludes"] if letters(phrase) in text]


@either_way
@pytest.mark.parametrize(("before", "after", "pair"), PAIRS)
def test_a_pair_is_exact(before, after, pair, has_landmark):
    changes = amendments(read(before, has_landmark), read(after, has_landmark))
    expected = [(unit, kind) for kind in ("changed", "added", "removed") for unit in pair[kind]]
    assert sorted((change.entity.unit, change.change) for change in changes) == sorted(expected)
