import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import httpx
import pytest

from docuclear.base.clock import now
from docuclear.home.settings import Settings
from docuclear.sources.fetching import Fetcher
from tests.publisher import Answer, page
from tests.sources.mock_web import Web, failure, stop_the_clock

SITE, UK = "https://law.example", "https://www.legislation.gov.uk"
DAY = 24 * 3600


@pytest.fixture
def web(monkeypatch, tmp_path):
    stop_the_clock(monkeypatch)
    return Web(tmp_path / "hosts")


def seconds_until(error):
    return round(error.not_before.timestamp() - time.time())


def test_the_agent_gives_its_contact_and_a_caller_may_choose_what_to_accept(web):
    web.fetcher(contact="law@firm.example").fetch(f"{SITE}/a", headers={"accept-language": "deu"})
    assert all(r.headers["User-Agent"].endswith("; law@firm.example)") for r in web.requests)
    assert web.requests[-1].headers["Accept-Language"] == "deu"


def test_requests_to_a_host_are_spaced_even_between_fetchers_that_share_only_a_folder(web):
    one, other = web.fetcher(), web.fetcher()
    for number, fetcher in enumerate([one, other, other, one]):
        fetcher.fetch(f"{SITE}/{number}")
    one.fetch("https://other.example/a")
    assert web.seconds == [0, 5, 10, 15, 20, 20, 25]


@pytest.mark.parametrize(
    ("site", "robots", "gap"),
    [
        (SITE, "User-agent: *\nCrawl-delay: 6", 6),
        (SITE, "User-agent: *\nCrawl-delay: 1", 5),
        (SITE, "User-agent: *\nCrawl-delay: 9\n\nUser-agent: DocuClear\nRequest-rate: 2/1m", 30),
        ("http://localhost", "", 0),
        ("http://localhost", "User-agent: *\nCrawl-delay: 2", 2),
    ],
)
def test_the_longer_of_our_pause_and_the_publishers_is_kept(web, site, robots, gap):
    web.pages[f"{site}/robots.txt"] = robots.encode()
    fetcher = web.fetcher()
    fetcher.fetch(f"{site}/a")
    fetcher.fetch(f"{site}/b")
    assert web.seconds[-1] - web.seconds[-2] == gap


def test_a_turn_too_far_off_is_not_waited_for_unless_the_pause_is_the_users_own(web):
    assert web.fetcher(host_delay_seconds=1000).fetch("https://other.example/a").body
    web.pages[f"{SITE}/robots.txt"] = b"User-agent: *\nCrawl-delay: 600"
    error = failure(web.fetcher(), f"{SITE}/a")
    assert (seconds_until(error), error.blocked) == (601, False)
    time.sleep(601)
    assert web.fetcher().fetch(f"{SITE}/a").body


def test_robots_txt_is_fetched_once_a_day(web):
    for seconds in (0, 3600, DAY):
        time.sleep(seconds)
        fetcher = web.fetcher()
        fetcher.fetch(f"{SITE}/a")
        fetcher.fetch(f"{SITE}/b")
    assert [path for path in web.paths if path != "/b"] == ["/robots.txt", "/a", "/a", "/robots.txt", "/a"]


def test_a_disallowed_address_is_never_asked_for_until_the_rule_is_lifted(web):
    web.pages[f"{SITE}/robots.txt"] = b"\xef\xbb\xbfUser-agent: docuclear\nDisallow: /private"
    web.pages[f"{SITE}/moved"] = Answer(302, headers={"Location": "/private/b"})
    fetcher = web.fetcher()
    assert all(failure(fetcher, f"{SITE}/{path}").blocked for path in ("private/a", "moved"))
    assert web.paths == ["/robots.txt", "/moved"]
    web.pages[f"{SITE}/robots.txt"] = b""
    assert web.fetcher().fetch(f"{SITE}/private/a").body


@pytest.mark.parametrize("robots", [Answer(403), page(), b"\xff\0", Answer(301, headers={"Location": "/robots.txt"})])
def test_a_site_with_no_usable_robots_txt_has_no_rules(web, robots):
    web.pages[f"{SITE}/robots.txt"] = robots
    assert web.fetcher().fetch(f"{SITE}/a").body


def test_while_robots_txt_fails_only_an_earlier_copy_lets_pages_be_fetched(web):
    web.fetcher().fetch(f"{SITE}/a")
    time.sleep(DAY)
    web.pages[f"{SITE}/robots.txt"] = web.pages["https://new.example/robots.txt"] = Answer(500)
    fetcher = web.fetcher()
    assert fetcher.fetch(f"{SITE}/a").body
    assert all("robots.txt" in str(failure(fetcher, f"https://new.example/{path}")) for path in "ab")
    assert [r.url.path for r in web.requests if r.url.host == "new.example"] == ["/robots.txt"]


def test_damaged_files_and_a_clock_put_back_stop_nothing(web):
    web.fetcher().fetch(f"{SITE}/a")
    time.sleep(-DAY)
    assert web.fetcher().fetch(f"{SITE}/a").body
    for path in web.folder.glob("*.json"):
        path.write_bytes(path.read_bytes()[:9])
    assert web.fetcher().fetch(f"{SITE}/a").body


@pytest.mark.parametrize(
    ("site", "answer", "blocked", "wait"),
    [
        *((SITE, Answer(status), True, None) for status in (403, 436, 437)),
        *((SITE, Answer(status), False, None) for status in (300, 404, 406, 410, 500, 503)),
        (SITE, Answer(202, b"", {"x-amzn-waf-action": "challenge"}), True, None),
        (SITE, Answer(200, b"<html><script>window.gokuProps = {}</script></html>"), True, None),
        (SITE, Answer(429), True, 60),
        (SITE, Answer(429, headers={"Retry-After": "soon"}), True, 60),
        (SITE, Answer(429, headers={"Retry-After": "9" * 400}), True, DAY),
        (SITE, Answer(503, headers={"Retry-After": "90"}), False, 90),
        (SITE, Answer(503, b"", {"Date": "1 Jan 2020 00:00 GMT", "Retry-After": "1 Jan 2020 00:02 GMT"}), False, 120),
        (UK, Answer(403), True, 300),
        (UK, Answer(504), False, 300),
    ],
)
def test_a_refusal_says_whether_it_is_a_block_and_keeps_us_from_the_host(web, site, answer, blocked, wait):
    web.pages[f"{site}/a"] = answer
    error = failure(web.fetcher(), f"{site}/a")
    assert (error.http_status, error.blocked) == (answer.status, blocked)
    assert (error.not_before and seconds_until(error)) == wait
    if wait:
        other = failure(web.fetcher(), f"{site}/b")
        assert (other.not_before, other.blocked) == (error.not_before, blocked)
        time.sleep(wait + 1)
    assert web.paths == ["/robots.txt", "/a"]
    assert web.fetcher().fetch(f"{site}/b").body


def test_a_rate_limit_on_loopback_spares_the_rest_of_the_sweep_too(publisher):
    with closing(Fetcher(Settings())) as fetcher:
        first = failure(fetcher, publisher.serve("a", Answer(429, headers={"Retry-After": 600})))
        assert failure(fetcher, publisher.serve("b", page())).not_before == first.not_before
    assert first.not_before > now() + timedelta(seconds=500)
    assert "b" not in [request.path for request in publisher.requests]


def test_a_page_about_challenges_is_not_one(web):
    web.pages[f"{SITE}/a"] = page("A form may ask whether you are human.")
    assert web.fetcher().fetch(f"{SITE}/a").body


def test_a_plain_202_is_asked_again_after_ten_seconds_but_not_for_ever(web):
    web.pages[f"{UK}/a"] = iter([Answer(202), Answer(202, b"<p>Generating</p>"), b"text"]).__next__
    assert web.fetcher().fetch(f"{UK}/a").body == b"text"
    assert web.seconds == [0, 5, 15, 25]
    web.pages[f"{UK}/a"] = Answer(202)
    error = failure(web.fetcher(), f"{UK}/a")
    assert (error.http_status, error.blocked, seconds_until(error)) == (202, False, 10)


def test_the_time_for_a_fetch_covers_its_redirects_and_their_pauses(web):
    web.pages |= {f"{SITE}/{n}": Answer(302, headers={"Location": f"/{n + 1}"}) for n in range(8)}
    assert "fetch_timeout_seconds" in str(failure(web.fetcher(fetch_timeout_seconds=12), f"{SITE}/0"))
    assert web.fetcher().fetch(f"{SITE}/0").url == f"{SITE}/8"


@pytest.mark.parametrize(
    ("start", "end", "is_failure"),
    [
        *(("/guide", end, True) for end in ("/", "/en/", "/index.html", "/homepage.html?locale=en", "/?from=guide")),
        *(("/guide", end, False) for end in ("/ai", "/?page_id=7", "/guide/index.html")),
        ("/", "/en/", False),
    ],
)
def test_a_redirect_to_the_home_page_is_a_failure(web, start, end, is_failure):
    web.pages[SITE + start] = Answer(302, headers={"Location": end})
    if is_failure:
        assert "home page" in str(failure(web.fetcher(), SITE + start))
    else:
        assert web.fetcher().fetch(SITE + start).url == SITE + end


def test_a_host_has_one_request_in_flight():
    in_flight, overlaps = threading.Lock(), []

    def answer(_):
        if in_flight.acquire(blocking=False):
            time.sleep(0.01)
            in_flight.release()
        else:
            overlaps.append(1)
        return httpx.Response(200)

    fetcher = Fetcher(Settings(host_delay_seconds=0), httpx.MockTransport(answer))
    with ThreadPoolExecutor(4) as pool:
        assert len(list(pool.map(fetcher.fetch, [f"{SITE}/{number}" for number in range(8)]))) == 8
    assert overlaps == []
