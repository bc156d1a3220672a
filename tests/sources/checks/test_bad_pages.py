"""What other change monitors take for a change, through the whole pipeline."""

import gzip
import threading
from functools import partial

import pytest

from docuclear import Timeline
from docuclear.base.errors import StoreError
from docuclear.documents.reading.formats import read_document
from docuclear.home.archive import Archive
from docuclear.sources.checks.hold_rules import reason_to_hold
from docuclear.sources.management.status import source_statuses
from tests.driving import check, statuses, sync, watch
from tests.publisher import Answer, act, page


def web_page(title, *paragraphs, language="en"):
    body = "".join(f"<p>{words}</p>" for words in paragraphs)
    head = f'<!DOCTYPE html><html lang="{language}"><head><meta charset="utf-8"><title>{title}</title></head>'
    return f"{head}<body><main><h1>{title}</h1>{body}</main></body></html>".encode()


LINKS = [f"You may also like our popular guide number {number} to the services that we offer." for number in range(30)]
FRENCH = "Le guide est pour les personnes qui ont des abeilles, et chaque ruche doit être inspectée dans la semaine."
AMENDED = page("You should inspect each hive every day.")
BAD = {
    "challenge-200": web_page("Just a moment...", "Enable JavaScript and cookies to continue"),
    "challenge-202": Answer(202, b"", {"x-amzn-waf-action": "challenge"}),
    "challenge-script": Answer(202, b"<html><script>AwsWafIntegration.getToken()</script></html>"),
    "empty": b"",
    "no-content": Answer(204),
    "soft-404": web_page("Keeping bees", "Sorry, the page you are looking for doesn’t exist.", *LINKS[:3]),
    "long-soft-404": web_page("404 - Page not found", *LINKS),
    "busy": web_page("Keeping bees", "The server is busy.", *LINKS[:3]),
    "cookie-wall": web_page("Your choices", "We and our partners use cookies. Do you agree?", *LINKS[:3]),
    "long-cookie-wall": web_page("Before you continue", *LINKS),
    "home-page": Answer(302, headers={"Location": "/"}),
    "cut-page": AMENDED[:-50],
    "cut-act": act()[:-60],
    "cut-download": Answer(200, AMENDED, {"Content-Length": len(AMENDED) + 9}),
    "cut-gzip": Answer(200, gzip.compress(AMENDED)[:-6], {"Content-Encoding": "gzip"}),
    "cut-gzip-file": gzip.compress(AMENDED)[:-6],
    "no-text": b'<html><head><meta name="WT.z_docID" content="1"></head><body><div id="app"></div></body></html>',
    "metadata-only": act(dict.fromkeys("123")),
}
BAD_AFTER_A_GOOD_ONE = {
    "other-language": web_page("Keeping bees", FRENCH, FRENCH, language="fr"),
    "undeclared-language": web_page("Keeping bees", FRENCH, FRENCH),
    "other-act": act(),
    "other-page": web_page("Fishing", *LINKS),
    "most-lost": web_page("Keeping bees", "This guide is for people who keep bees, whether they have one hive."),
}


def publish(home, publisher, pages):
    publisher.serve("", web_page("Welcome", *LINKS))
    for name, answer in pages.items():
        url = publisher.serve(name, answer)
        if name not in home.ledger.read().sources:
            watch(home, url, name, source_type="guidance")
    return sync(home)


def changes(home):
    return Timeline(home.root).query_timeline()


def test_no_bad_page_is_a_first_version(home, publisher):
    assert publish(home, publisher, BAD) == dict.fromkeys(BAD, "failed")
    assert all(statuses(home, name) == [] for name in BAD)
    assert publish(home, publisher, dict.fromkeys(BAD, page())) == dict.fromkeys(BAD, "new")
    assert changes(home).is_empty()


def test_no_bad_page_is_a_change_or_moves_the_baseline_however_it_flaps(home, publisher):
    bad = BAD | BAD_AFTER_A_GOOD_ONE
    publish(home, publisher, good := dict.fromkeys(bad, page()))
    for pages, outcome in [(bad, "failed"), (bad, "failed"), (good, "unchanged"), (bad, "failed")]:
        assert publish(home, publisher, pages) == dict.fromkeys(bad, outcome)
    assert changes(home).is_empty()
    publish(home, publisher, dict.fromkeys(bad, AMENDED))
    assert sorted(changes(home).select("tracker_id", "citation").rows()) == [(n, "Inspections") for n in sorted(bad)]


@pytest.mark.parametrize(
    "data",
    [
        web_page("Cookies", "You must ask for consent before you set cookies, and let people reject them."),
        web_page("Error reporting duties", "A firm must report a mistake within a day."),
        web_page("Guidance 404", "A firm must report a mistake within a day."),
        web_page("Designing error pages", "Say “page not found”, and offer a search.", *LINKS),
    ],
)
def test_guidance_about_such_pages_is_believed(data):
    assert reason_to_hold(None, read_document(data)) is None


def test_an_etag_is_not_kept_when_recording_failed(home, publisher, monkeypatch):
    def full_disk(*_):
        raise StoreError("the disk is full")

    publish(home, publisher, {"bees": page()})
    with monkeypatch.context() as patch:
        patch.setattr(Archive, "put", full_disk)
        assert publish(home, publisher, {"bees": AMENDED}) == {"bees": "failed"}
    assert sync(home) == {"bees": "changed"}


def test_answers_that_arrive_together_go_to_their_own_sources(home, publisher):
    together = threading.Barrier(3, timeout=30)

    def answer(name):
        together.wait()
        return page(f"You should inspect hive {name}.")

    publish(home, publisher, {name: partial(answer, name) for name in "abc"})
    assert check(home) == dict.fromkeys("abc", "unchanged")
    for name, history in home.ledger.read().sources.items():
        assert f"hive {name}.".encode() in home.archive.get(history.in_order[0].raw.sha256)


def test_a_page_that_flaps_between_two_skins_never_alerts(home, publisher):
    skins = [page(), page(token="2").replace(b"<nav>Home", b"<nav>Offers").replace(b"<p>", b'<p class="b">')]
    assert [publish(home, publisher, {"bees": skin})["bees"] for skin in skins * 2] == ["new", *["unchanged"] * 3]


def test_a_damaged_row_stops_no_other_source(home, publisher):
    publish(home, publisher, {"bees": page(), "wasps": page()})
    lines = home.ledger.path.read_bytes().split(b"\n")
    home.ledger.path.write_bytes(b"\n".join(line[:-40] if line[1:].startswith(b"|wasps|") else line for line in lines))
    publisher.serve("bees", AMENDED)
    assert sync(home)["bees"] == "changed"
    assert changes(home)["tracker_id"].to_list() == ["bees"]


def test_a_state_file_cut_short_loses_no_change_and_invents_none(home, publisher):
    publish(home, publisher, {"bees": page(), "wasps": page()})
    cache = home.data / "checks.sqlite"
    cache.write_bytes(cache.read_bytes()[:5000])
    assert publish(home, publisher, {"bees": AMENDED}) == {"bees": "changed", "wasps": "unchanged"}
    assert [row.status for row in source_statuses(home)] == ["ingested"] * 2
