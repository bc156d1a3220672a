from docuclear.publishers.listings import read_listing
from docuclear.reading.selectors import Selectors


def test_one_malformed_link_does_not_stop_a_page_that_has_a_base():
    page = b"""<html><head><base href="/news/"></head><body><main>
        <a href="http://[broken">Broken</a> <a href="fine">A fine</a></main></body></html>"""
    entries = read_listing(page, "https://example.org/index", Selectors())
    assert [entry.url for entry in entries] == ["https://example.org/news/fine"]
