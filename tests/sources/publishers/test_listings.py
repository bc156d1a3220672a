from contextlib import suppress

import pytest

from docuclear.base.errors import UnreadableError
from docuclear.documents.reading.selectors import Selectors
from docuclear.sources.publishers.listings import read_listing
from tests.corpus import corpus_bytes, needs_corpus


def test_one_malformed_link_does_not_stop_a_page_that_has_a_base():
    page = b"""<html><head><base href="/news/"></head><body><main>
        <a href="http://[broken">Broken</a> <a href="fine">A fine</a></main></body></html>"""
    entries = read_listing(page, "https://example.org/index", Selectors())
    assert [entry.url for entry in entries] == ["https://example.org/news/fine"]


ATOM = '<feed xmlns="http://www.w3.org/2005/Atom"{}><title>News</title><entry{}>{}</entry></feed>'
RSS = '<?xml version="1.0"?>\n<rss version="2.0"><channel><title>News</title><item>{}</item></channel></rss>'
RDF = (
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">'
    '<channel rdf:about="https://example.org/"><link>https://example.org/</link></channel>'
    '<item rdf:about="https://example.org/news/fine"><title>A fine</title>{}</item></rdf:RDF>'
)
TITLE, FINE = "<title>A fine</title>", "https://example.org/news/fine"
FEEDS = [
    RDF.format(f"<link>{FINE}</link>"),
    RDF.format(""),
    RSS.format(f"{TITLE}<guid>{FINE}</guid>"),
    RSS.format(f'{TITLE}<guid isPermaLink="false">{FINE}</guid>'),
    RSS.format(f"{TITLE}<guid>https://example.org/?p=1</guid><link>\n {FINE}\n</link>"),
    RSS.format(f"<title>A&nbsp;fine</title><link>{FINE}</link><description>Q & A \x0b</description>"),
    RSS.format(f"<title><![CDATA[A <b>fine</b>]]></title><link>{FINE}</link>"),
    ATOM.format(' xml:base="https://example.org/news/"', "", f'{TITLE}<link href="fine"/>'),
    ATOM.format(' xml:base="/news/old/"', ' xml:base=".."', '<title>A&nbsp;fine</title><link href="fine"/>'),
    ATOM.format("", "", f'{TITLE}<link type="application/pdf" href="/a.pdf"/><link href="/news/fine"/>'),
    f"<!--{' ' * 3000}-->" + ATOM.format("", "", f'{TITLE}<link href="{FINE}"/>'),
]


def read(data):
    return read_listing(data, "https://example.org/feed", Selectors())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("feed", FEEDS)
def test_feeds_as_they_are_published(feed, encoding):
    assert [entry[:2] for entry in read(feed.encode(encoding))] == [(FINE, "A fine")]


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252"])
def test_a_feed_is_read_in_the_encoding_that_it_declares(encoding):
    feed = RSS.format(f"<title>£5</title><link>{FINE}</link>").replace("?>", f' encoding="{encoding}"?>')
    assert [entry[:2] for entry in read(feed.encode(encoding))] == [(FINE, "£5")]


@pytest.mark.parametrize("feed", FEEDS[:-1])
def test_a_feed_that_is_cut_anywhere_gives_nothing(feed):
    for length in range(len(feed)):
        with suppress(UnreadableError):
            assert read(feed.encode()[:length]).entries == []


@pytest.mark.parametrize("written", ["&amp;", "&#38;", "&"])
def test_an_html_entity_in_a_feed_alters_none_of_its_addresses(written):
    item = f"<title>A&nbsp;fine &unknown;</title><guid>{FINE}?a=1{written}copy=2</guid>"
    link = f'<link xmlns="http://www.w3.org/2005/Atom" rel="next" href="?a=1{written}page=2"/><item>'
    page = read(RSS.format(item).replace("<item>", link).encode())
    assert (page.entries[0].url, page.next_link) == (f"{FINE}?a=1&copy=2", "https://example.org/feed?a=1&page=2")


def test_an_id_that_is_no_address_names_no_source():
    assert read(RSS.format('<guid isPermaLink="false">1234</guid>').encode()).entries == []
    assert read(ATOM.format("", "", f"<id>{FINE}</id>").encode()).entries == []


@needs_corpus
def test_legislation_gov_uk_names_its_next_page():
    assert read(corpus_bytes("uk/dpa-2018_changes-feed.xml")).next_link.endswith("sort=modified&page=2")


def test_a_notice_is_not_taken_for_a_pagers_link():
    page = b'<main class="paginated"><a href="/a">Next steps for keepers</a> <a href="/2024">2024</a></main>'
    assert (len(read(page).entries), read(page).next_link) == (2, None)


@pytest.mark.parametrize(
    ("address", "pager", "onward"),
    [
        ("news", '<a href="?page=2">Load more</a>', "news?page=2"),
        ("news/page/2/", '<a href="/news/">Newer</a> <a href="../3/">Older news</a>', "news/page/3/"),
        ("news?q=a", '<ul class="pager"><li><a href="?page=1&q=a">Page suivante</a></li></ul>', "news?page=1&q=a"),
        ("news", '<a href="?page=1">1</a> <a href="?page=2">2</a> <a href="?page=3">3</a>', "news?page=2"),
        (
            "news?start=20",
            '<a href="?start=10">«</a> <a href="?start=90">»</a> <a href="?start=30">4</a>',
            "news?start=30",
        ),
        ("news", '<div class="pagination"><a href="/news/9">»</a> <a href="/news/2">&rsaquo;</a></div>', "news/2"),
        ("news?page=3", '<a href="?page=1">1</a> <a href="?page=2">2</a> 3', None),
    ],
)
def test_a_pager_is_known_by_its_addresses_whatever_its_words(address, pager, onward):
    page = f'<meta charset="utf-8"><main><a href="{FINE}">A fine</a>{pager}</main>'.encode()
    listing = read_listing(page, f"https://example.org/{address}", Selectors())
    assert [entry.url for entry in listing] == [FINE]
    assert listing.next_link == (onward and f"https://example.org/{onward}")


def test_documents_that_are_numbered_as_pages_are_entries():
    listing = read(b'<main><a href="?page=2">Fees</a> <a href="?page=3">More time to register a hive</a></main>')
    assert (len(listing.entries), listing.next_link) == (2, None)


def test_a_notice_that_is_only_an_attachment_is_watched():
    item = f'{TITLE}<enclosure url="{FINE}" type="application/pdf" length="1"/>'
    assert [entry.url for entry in read(RSS.format(item).encode())] == [FINE]


def test_a_list_that_a_script_fills_in_is_refused():
    page = b'<main><a href="/about">About</a><div id="filter-page-container" data-node-id="17222"></div></main>'
    with pytest.raises(UnreadableError, match=r"sitemap\.xml"):
        read(page)
