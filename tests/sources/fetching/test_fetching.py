import gzip
import os
import socket
import threading
import time
from contextlib import closing, suppress

import httpx
import pytest

from docuclear.base.errors import FetchError
from docuclear.home.settings import Settings
from docuclear.sources.checks.sweep import check_sources
from docuclear.sources.fetching import Fetcher, read_file
from tests.driving import watch
from tests.publisher import Answer, act

GZIP = {"Content-Encoding": "gzip"}


def fetch(url, **settings):
    with closing(Fetcher(Settings(**settings))) as fetcher:
        return fetcher.fetch(url)


def test_redirects_are_followed_and_gzip_unpacked(publisher):
    new = publisher.serve("new", Answer(200, gzip.compress(b"te") + gzip.compress(b"xt"), GZIP))
    fetched = fetch(publisher.serve("old", Answer(303, headers={"Location": "/new"})))
    assert (fetched.body, fetched.url) == (b"text", new)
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


def test_a_publisher_that_drips_its_headers_times_out():
    def drip():
        with suppress(OSError), server.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            for _ in range(1000):
                connection.sendall(b"x")
                time.sleep(0.02)

    with socket.create_server(("127.0.0.1", 0)) as server, pytest.raises(FetchError, match="fetch_timeout_seconds"):
        threading.Thread(target=drip, daemon=True).start()
        fetch(f"http://127.0.0.1:{server.getsockname()[1]}/page", fetch_timeout_seconds=0.3)


def test_a_pipe_is_not_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(FetchError, match="not an ordinary file"):
        read_file(tmp_path / "pipe", Settings())


def test_a_date_too_fresh_to_tell_edits_apart_is_not_used(publisher):
    def dated(seconds_ago):
        stamp = time.strftime("%a, %d %b %Y %H:%M:%S GMT", time.gmtime(time.time() - seconds_ago))
        return fetch(publisher.serve("page", Answer(200, b"x", {"Last-Modified": stamp}))).last_modified == stamp

    assert (dated(0), dated(3600)) == (False, True)


def test_loopback_sources_are_fetched_side_by_side(home, publisher):
    all_waiting = threading.Barrier(3, timeout=30)
    for name in "abc":
        watch(home, publisher.serve(name, lambda: all_waiting.wait() * b"" + act()), name)
    assert [result.outcome for result in check_sources(home)] == ["new"] * 3


def test_a_slow_host_keeps_no_other_waiting(home):
    home.settings_path.write_text("host_delay_seconds = 0")
    other_was_asked = threading.Event()

    def answer(request):
        if request.url.host == "quick.example":
            other_was_asked.set()
        return httpx.Response(200 if other_was_asked.wait(30) else 504, stream=httpx.ByteStream(act()))

    watch(home, "http://slow.example/", "a")
    watch(home, "http://quick.example/", "b")
    assert [result.outcome for result in check_sources(home, transport=httpx.MockTransport(answer))] == ["new"] * 2
