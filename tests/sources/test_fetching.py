import gzip
import threading
import time
from contextlib import closing

import httpx
import pytest

from docuclear.errors import FetchError
from docuclear.settings import Settings
from docuclear.sources.fetching import Fetcher
from docuclear.sources.rounds import check_sources
from tests.driving import watch
from tests.publisher import Answer, act

GZIP = {"Content-Encoding": "gzip"}


def fetch(url, **settings):
    with closing(Fetcher(Settings(**settings))) as fetcher:
        return fetcher.fetch(url)


def test_redirects_are_followed_and_gzip_unpacked(publisher):
    publisher.serve("new", Answer(200, gzip.compress(b"text"), GZIP))
    assert fetch(publisher.serve("old", Answer(303, headers={"Location": "/new"}))).body == b"text"
    assert publisher.requests[0].headers["User-Agent"].startswith("DocuClear/")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer(404), "HTTP 404"),
        (Answer(202, b"<p>Checking your browser</p>"), "HTTP 202"),
        (Answer(304), "HTTP 304"),
        (Answer(302, headers={"Location": "/page"}), "redirects more than"),
        (Answer(200, b"half", {"Content-Length": 100}), "download failed"),
        (Answer(200, gzip.compress(act())[:-20], GZIP), "cut off"),
        (Answer(200, b"not gzip", GZIP), "download failed"),
        (Answer(200, b"x", {"Content-Encoding": "gzip, gzip"}), "encoding"),
        (Answer(200, gzip.compress(bytes(2_000_000)), GZIP), "larger than 1 MB"),
    ],
)
def test_a_bad_answer_is_an_error_that_names_it(publisher, answer, cause):
    with pytest.raises(FetchError, match=cause):
        fetch(publisher.serve("page", answer), largest_download_mb=1)


def test_a_silent_publisher_times_out(publisher):
    release = threading.Event()
    with pytest.raises(FetchError, match="fetch_timeout_seconds"):
        fetch(publisher.serve("page", lambda: release.wait(30) and b""), fetch_timeout_seconds=0.1)
    release.set()


def test_a_date_too_fresh_to_tell_edits_apart_is_not_used(publisher):
    def dated(seconds_ago):
        stamp = time.strftime("%a, %d %b %Y %H:%M:%S GMT", time.gmtime(time.time() - seconds_ago))
        return fetch(publisher.serve("page", Answer(200, b"x", {"Last-Modified": stamp}))).last_modified == stamp

    assert (dated(0), dated(3600)) == (False, True)


def test_loopback_sources_are_fetched_side_by_side(home, publisher):
    all_waiting = threading.Barrier(3, timeout=30)
    for name in "abc":
        watch(home, publisher.serve(name, lambda: all_waiting.wait() * b"" + act()), name)
    assert [verdict.outcome for verdict in check_sources(home)] == ["new"] * 3


def test_each_host_gets_a_pause_between_requests_but_loopback_none(home, monkeypatch):
    home.settings_path.write_text("host_delay_seconds = 1000")
    for number, host in enumerate(["a.example", "a.example", "a.example", "b.example", "localhost", "localhost"]):
        watch(home, f"http://{host}/{number}", f"s{number}")
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    transport = httpx.MockTransport(lambda _: httpx.Response(200, stream=httpx.ByteStream(act())))
    assert {verdict.outcome for verdict in check_sources(home, transport=transport)} == {"new"}
    assert len([pause for pause in pauses if pause > 500]) == 2


def test_a_slow_host_keeps_no_other_waiting(home):
    other_was_asked = threading.Event()

    def answer(request):
        if request.url.host == "quick.example":
            other_was_asked.set()
        return httpx.Response(200 if other_was_asked.wait(30) else 504, stream=httpx.ByteStream(act()))

    watch(home, "http://slow.example/", "a")
    watch(home, "http://quick.example/", "b")
    assert [verdict.outcome for verdict in check_sources(home, transport=httpx.MockTransport(answer))] == ["new"] * 2
