import re
from collections import Counter
from functools import cache

import pytest
from lxml import html

from docuclear.base.errors import UnreadableError
from docuclear.documents.reading.formats import read_document
from tests.corpus import FOLDER, corpus_bytes, manifest, needs_corpus
from tests.documents.outcomes import amendments

pytestmark = needs_corpus

MANIFEST = manifest("eu") if FOLDER.is_dir() else {"documents": [], "pairs": []}
DOCUMENTS = {
    entry["file"]: entry for entry in MANIFEST["documents"] if re.search("oj-eli|oj-old|consolidated", entry["markup"])
}
PAIRS = [pair for pair in MANIFEST["pairs"] if {pair["before"], pair["after"]} <= DOCUMENTS.keys()]
# The publisher printed this inserted paragraph's number without its dot, and the manifest runs it into the one before.
CORRECTED = {("eidas.cons-2024-05-20.xhtml.gz", "Article 30(3)"): "Article 30(3a)"}


@cache
def read(name):
    return read_document(corpus_bytes(f"eu/{name}"))


def words(text):
    return re.findall(r"[^\W\d_]+", text)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_counts_openings_and_identity(name):
    entry, document = DOCUMENTS[name], read(name)
    kinds = Counter(provision.kind for provision in document.in_force)
    for kind, plural in {
        "article": "articles",
        "recital": "recitals",
        "chapter": "chapters",
        "annex": "annexes",
    }.items():
        assert kinds[kind] == entry["expect"][plural]
    for spot in entry["expect"]["spot"]:
        text = next(provision.text for provision in document.provisions if provision.citation == spot["citation"])
        expected = words(spot["starts_with"])
        assert text
        assert words(text)[: len(expected)] == expected[: len(words(text))]
    assert document.identifier == "3" + entry["celex"][1:10]
    assert document.language == entry["language"]


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: f"{pair['before']}->{pair['after']}")
def test_pairs_differ_in_exactly_the_amended_units_and_paragraphs(pair):
    changes = [change.entity for change in amendments(read(pair["before"]), read(pair["after"]))]
    if pair["kind"] == "noise":
        assert changes == []
        return
    assert {change.unit for change in changes} - {None} == {*pair["changed"], *pair["added"], *pair["removed"]}
    listed = [citation for citations in pair["paragraphs"].values() for citation in citations]
    listed = [CORRECTED.get((pair["after"], citation), citation) for citation in listed]
    found = [change.citation for change in changes if change.unit in pair["changed"] and "Annex" not in change.unit]

    def within(citation, holder):
        return citation == holder or citation.startswith(f"{holder}(")

    assert [holder for holder in listed if not any(within(citation, holder) for citation in found)] == []
    assert [citation for citation in found if not any(within(citation, holder) for holder in listed)] == []


def test_a_translation_has_the_same_keys():
    english, french = read("ai-act.oj.xhtml.gz"), read("ai-act.oj.fr.xhtml.gz")
    assert [provision.key for provision in french.provisions] == [provision.key for provision in english.provisions]


def printed_words(name):
    """The page's words from its first recital or article on, found without the reader."""
    page = html.fromstring(corpus_bytes(f"eu/{name}"), parser=html.HTMLParser(encoding="utf-8"))
    root = page.get_element_by_id("document1", page.body)
    boilerplate = {"note", "footnote", "final", "linkToTop"}
    for element in list(root.iter("*")):
        if element.tag == "script" or element.get("class", "").removeprefix("oj-") in boilerplate:
            element.drop_tree()
        elif element.tag in ("p", "div", "td", "br"):
            element.text, element.tail = f"\n{element.text or ''}", f"\n{element.tail or ''}"
    text = re.sub(r"[►▼][A-Z]\d*|\xad|\nELI: \S+\s+ISSN .*", "", root.text_content())
    return words(text[re.search(r"\n\s*(\(1\)|CHAPTER\sI|Article\s1)\s*\n", text).start() :])


@pytest.mark.parametrize("name", DOCUMENTS)
def test_no_word_is_lost_or_read_twice(name):
    provisions = read(name).provisions
    kept = Counter(word for each in provisions for word in words(f"{each.heading or ''} {each.text}"))
    printed = Counter(printed_words(name))
    assert kept - printed == Counter()
    labels = Counter(word for each in provisions for word in words(each.label))
    lost = printed - kept - labels
    names = re.compile(r"article|premier|článek|chap(ter|itre)|section|part|annexe?|příloha", re.IGNORECASE)
    named = sum(each.kind not in ("recital", "paragraph", "point") for each in provisions)
    assert sum(count for word, count in lost.items() if names.fullmatch(word)) <= named + 1
    formulas = "This Regulation shall be binding in its entirety and directly applicable in all Member States"
    others = Counter({word: count for word, count in lost.items() if not names.fullmatch(word)})
    unexplained = others - Counter(words(formulas))
    assert all(word.isupper() for word in unexplained), unexplained  # the enacting formula
    assert unexplained.total() <= 5


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_cut_file_is_refused_even_with_its_closing_tags(name):
    data = corpus_bytes(f"eu/{name}")
    last_heading = max(data.rfind(b'ti-art"'), data.rfind(b'"title-article-norm"'))
    for ending in (b"", b"</body></html>"):
        with pytest.raises(UnreadableError, match="cut off"):
            read_document(data[:last_heading] + ending)


def test_a_portal_page_without_the_text_is_refused():
    with pytest.raises(UnreadableError, match="no legal text"):
        read("portal-no-text.html")
