"""What a public host points to must be public. Only a mock transport and a mock resolver are used."""

import socket

import httpx
import pytest

from tests.publisher import Answer
from tests.sources.mock_web import Web, failure

PUBLIC, SITE = "93.184.215.14", "https://law.example"
NAMES = {"inner.example": ["10.0.0.7"], "wiki.example": ["10.0.0.8"], "both.example": [PUBLIC, "127.0.0.1"]}
PRIVATE_HOSTS = [
    "127.0.0.1:8000", "localhost", "LOCALHOST.", "a.localhost", "127.1", "2130706433", "0x7f000001", "0.0.0.0",
    "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1", "[::1]", "[fe80::1]",
    "[fd00::1]", "[::ffff:10.0.0.1]", "[64:ff9b::a00:1]", "[2002:a00:1::]", "inner.example", "both.example",
    "law.example@10.1.2.3",
]  # fmt: skip
FORBIDDEN = [*(f"http://{host}/a" for host in PRIVATE_HOSTS), "file:///notes.txt", "ftp://law.example/a"]


@pytest.fixture
def web(monkeypatch):
    for name in ("getaddrinfo", "gethostbyname", "create_connection"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("the network was used"))
    return Web()


def fetcher_of(web, resolver=lambda name: NAMES.get(name, [PUBLIC])):
    return web.fetcher(resolver, host_delay_seconds=0)


def redirect(target):
    return Answer(302, headers={"Location": target})


@pytest.mark.parametrize("target", FORBIDDEN)
def test_neither_a_link_nor_a_redirect_leads_to_a_private_address(web, target):
    assert "not fetched" in str(failure(fetcher_of(web), target, found_on=f"{SITE}/index"))
    assert web.requests == []
    web.pages |= {f"{SITE}/a": redirect(target), "https://other.example/robots.txt": redirect(target)}
    for start in (f"{SITE}/a", "https://other.example/a"):
        assert "not fetched" in str(failure(fetcher_of(web), start))
    assert {request.url.host for request in web.requests} == {PUBLIC}


def test_a_private_start_does_not_excuse_a_later_public_host(web):
    web.pages |= {"http://inner.example/a": redirect(f"{SITE}/b"), f"{SITE}/b": redirect("http://inner.example/c")}
    assert "private address" in str(failure(fetcher_of(web), "http://inner.example/a"))


def test_the_address_that_was_checked_is_the_one_connected_to(web):
    answers = iter([[PUBLIC]])
    web.pages[f"{SITE}/a"] = redirect("/b")
    fetched = fetcher_of(web, lambda _: next(answers, ["127.0.0.1"])).fetch(f"{SITE}/a", found_on=SITE)
    assert fetched.url == f"{SITE}/b"
    assert {(r.url.host, r.headers["Host"], r.extensions["sni_hostname"]) for r in web.requests} == {
        (PUBLIC, "law.example", "law.example")
    }


def test_an_unreachable_address_is_followed_by_the_names_next_one(web):
    def robots():
        if web.requests[-1].url.host != PUBLIC:
            raise httpx.ConnectError("unreachable")
        return b""

    web.pages[f"{SITE}/robots.txt"] = robots
    assert fetcher_of(web, lambda _: ["2606:2800::1", PUBLIC]).fetch(f"{SITE}/a").body


def test_an_intranet_may_link_and_redirect_within_itself(web):
    web.pages["http://inner.example/a"] = redirect("http://wiki.example/b")
    assert fetcher_of(web).fetch("http://inner.example/a", found_on="http://inner.example/").body
    assert fetcher_of(web).fetch("http://wiki.example/b", found_on="http://127.0.0.1:8000/").body
    assert failure(fetcher_of(web), "http://127.0.0.1/b", found_on="http://inner.example/")


def test_with_no_resolver_a_name_is_public_and_is_not_looked_up(web):
    fetcher = fetcher_of(web, None)
    assert fetcher.fetch("https://other.example/a", found_on=SITE).body
    assert "private address" in str(failure(fetcher, "http://10.1.2.3/a", found_on=SITE))


def test_a_name_that_does_not_resolve_is_a_failure_and_is_not_trusted_as_private(web):
    def resolver(name):
        raise socket.gaierror("Name or service not known")

    assert "not known" in str(failure(fetcher_of(web, resolver), f"{SITE}/a"))
    assert "private address" in str(failure(fetcher_of(web, resolver), "http://10.1.2.3/a", found_on=SITE))
    assert web.requests == []
