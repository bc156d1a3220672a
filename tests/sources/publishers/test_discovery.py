import gzip
from datetime import timedelta

import pytest

from docuclear import Timeline
from docuclear.base.clock import now
from docuclear.home.ledger.source import Source
from docuclear.home.settings import SourceSettings
from docuclear.sources.checks.schedule import due_sources
from docuclear.sources.management.registration import add_sources
from docuclear_dagster.instance import open_instance
from tests.corpus import corpus_bytes, needs_corpus
from tests.driving import Command, snapshot
from tests.publisher import page

SITE = "https://regulator.example"


def sitemap(*paths, root="urlset", item="url"):
    entries = "".join(f"<{item}><loc>{path if ':' in path else SITE + path}</loc></{item}>" for path in paths)
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'.encode()


def atom(*paths):
    entries = "".join(f'<entry><title>T</title><link rel="self" href="/x"/><link href="{p}"/></entry>' for p in paths)
    return f'<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'.encode()


def rss(*paths):
    return f"<rss><channel>{''.join(f'<item><link>{p}</link></item>' for p in paths)}</channel></rss>".encode()


def index(*paths):
    links = "".join(f'<li><a href="{path}#top">Read more</a></li>' for path in paths)
    return f'<html><body><nav><a href="/about">About</a></nav><main><ul>{links}</ul></main></body></html>'.encode()


def discover(web, listing, source_type="guidance", **settings):
    source = Source("news", "BEES", source_type, web.serve(f"{SITE}/list", listing))
    add_sources(web.home, [source], settings=SourceSettings(discover=True, **settings))
    for name in "abc":
        web.serve(f"{SITE}/guide/{name}", page(f"You should inspect hive {name} every week."))


def watched(web):
    return sorted(h.source.url.removeprefix(SITE) for id_, h in web.home.ledger.read().sources.items() if id_ != "news")


@pytest.mark.parametrize("listing", [sitemap, atom, rss, index, lambda *paths: gzip.compress(sitemap(*paths))])
def test_new_entries_become_sources_and_old_ones_stay(web, listing):
    discover(web, listing("/guide/a", "/guide/b", "https://elsewhere.example/c", "file:///tmp/d"))
    assert set(web.sync().values()) == {"new"}
    assert watched(web) == ["/guide/a", "/guide/b"]
    before = snapshot(web.home.data / "timeline")
    web.serve(f"{SITE}/list", listing("/guide/b"))
    assert set(web.sync().values()) == {"unchanged"}
    assert snapshot(web.home.data / "timeline") == before

    web.serve(f"{SITE}/list", listing("/guide/c", "/guide/b"))
    web.sync()
    assert watched(web) == ["/guide/a", "/guide/b", "/guide/c"]
    rows = Timeline(web.home.root).query_timeline().select("citation", "change", "materiality").rows()
    assert rows == [(f"{SITE}/guide/c", "added", "notable")]


def test_an_index_of_sitemaps_passes_on_its_pattern_and_its_interval(web):
    web.serve(f"{SITE}/1.xml", sitemap("/guide/a", "/jobs"))
    web.serve(f"{SITE}/2.xml", sitemap("/about"))
    discover(
        web, sitemap("/1.xml", "/2.xml", root="sitemapindex", item="sitemap"), match="/guide/", check_every_minutes=600
    )
    assert set(web.sync().values()) == {"new"}
    assert watched(web) == ["/1.xml", "/2.xml", "/guide/a"]
    assert [len(due_sources(web.home, now() + timedelta(hours=hours))) for hours in (9, 11)] == [0, 4]


@pytest.mark.parametrize(
    ("listing", "message"),
    [
        (sitemap("/jobs"), "lists nothing whose address holds"),
        (sitemap("/guide/a")[:-5], "cut off"),
        (index(), "lists nothing"),
    ],
)
def test_a_listing_that_gives_nothing_is_a_failure(web, listing, message):
    discover(web, listing, match="/guide/")
    assert web.sync() == {"news": "failed"}
    assert message in web.home.ledger.read().history("news").failed.failure.error


@needs_corpus
def test_an_enforcement_pages_notice_is_watched_too(web):
    discover(web, sitemap("/action/koypo"), "enforcement-notice")
    link = b'<further-Reading x-href="/media/notice.pdf"></further-Reading></main>'
    web.serve(f"{SITE}/action/koypo", page().replace(b"</main>", link))
    web.serve(f"{SITE}/media/notice.pdf", corpus_bytes("uk/ico-penalty-koypo-2020.pdf"))
    assert set(web.sync().values()) == {"new"}
    assert watched(web) == ["/action/koypo", "/media/notice.pdf"]


def test_one_sync_ingests_what_it_discovers_as_new_partitions(home, publisher):
    listing = publisher.serve("list", sitemap(publisher.serve("guide", page())))
    docuclear = Command(home.root)
    docuclear("add", listing, "--id", "news", "--regime", "BEES", "--type", "guidance", "--discover", "--every", 90)
    assert docuclear.json("sync")["new"] == 2
    statuses = docuclear.json("status")
    assert {row["status"] for row in statuses} == {"ingested"}
    with open_instance(home) as instance:
        assert sorted(instance.get_dynamic_partitions("sourceId")) == [row["sourceId"] for row in statuses]


def test_sitemaps_that_name_each_other_are_each_watched_once(web):
    for name, others in {"1": ["/list", "/2"], "2": ["/1"]}.items():
        web.serve(f"{SITE}/{name}", sitemap(*others, root="sitemapindex", item="sitemap"))
    discover(web, sitemap("/1", root="sitemapindex", item="sitemap"))
    web.sync()
    assert watched(web) == ["/1", "/2"]


def test_an_error_page_or_lost_settings_add_no_source(web):
    discover(web, index("/guide/a"))
    web.sync()
    web.serve(f"{SITE}/list", index("/search").replace(b"<main>", b"<main><h1>Page not found</h1><p>Try these.</p>"))
    assert web.sync()["news"] == "failed"
    web.serve(f"{SITE}/list", index("/guide/b"))
    web.home.settings_path.write_text("host_delay_seconds = 0\n")
    vars(web.home).pop("settings")
    assert (web.sync()["news"], watched(web)) == ("failed", ["/guide/a"])


def test_a_corrected_source_keeps_no_setting_of_the_mistake(web):
    add_sources(web.home, [Source("news", "BEES", "guidance", f"{SITE}/wrong")], settings=SourceSettings(discover=True))
    web.sync()
    add_sources(web.home, [Source("news", "BEES", "guidance", f"{SITE}/right")], settings=SourceSettings())
    assert not web.home.settings.of("news").discover
