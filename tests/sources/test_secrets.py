"""Proxies and credentials are used, and are written nowhere."""

import base64
import logging
import os
import socket
from contextlib import closing

import pytest

from docuclear.base.errors import InputError
from docuclear.home.ledger.source import checked_source
from docuclear.home.settings import Settings
from docuclear.sources.fetching import Fetcher
from tests.driving import Command, sync, watch
from tests.operations.backups.helpers import traces
from tests.publisher import Answer, act
from tests.sources.mock_web import Web, failure

SECRET = "dummy-hushword"
BASIC = base64.b64encode(f"user:{SECRET}".encode()).decode()


@pytest.fixture
def proxy(publisher, monkeypatch):
    """The publisher as a proxy. It drops a target's first character, so its pages are named 'ttp://…'."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HTTP_PROXY", f"http://user:{SECRET}@127.0.0.1:{publisher.server_port}")
    look_up = socket.getaddrinfo

    def only_loopback(host, *arguments, **options):
        if host != "127.0.0.1":
            raise socket.gaierror("no such name")
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    return publisher


def test_the_environments_proxy_is_used_and_its_password_is_kept_nowhere(home, proxy, caplog):
    caplog.set_level(logging.DEBUG)
    home.settings_path.write_text("host_delay_seconds = 0")
    proxy.pages |= {
        "ttp://law.example/a": Answer(302, headers={"Location": "http://other.example/a"}),
        "ttp://other.example/a": act(),
        "ttp://law.example/b": Answer(407),
    }
    for name in "ab":
        watch(home, f"http://law.example/{name}", name)
    assert sync(home) == {"a": "new", "b": "failed"}
    assert {request.headers["Proxy-Authorization"] for request in proxy.requests} == {f"Basic {BASIC}"}
    assert traces(home.root, SECRET) == traces(home.root, BASIC) == []
    assert SECRET not in caplog.text and BASIC not in caplog.text


def test_loopback_and_no_proxy_hosts_are_reached_directly(proxy, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "law.example")
    with closing(Fetcher(Settings())) as fetcher:
        assert "no such name" in str(failure(fetcher, "http://law.example/a"))
        assert fetcher.fetch(proxy.serve("a", b"text")).body == b"text"
    assert not any("Proxy-Authorization" in request.headers for request in proxy.requests)


@pytest.mark.parametrize("address", [f"ftp://{SECRET}@127.0.0.1", f"http://user:{SECRET}/x@127.0.0.1"])
def test_a_mistyped_proxy_is_named_but_not_shown(proxy, monkeypatch, address):
    monkeypatch.setenv("HTTP_PROXY", address)
    error = failure(Fetcher(Settings()), "http://law.example/a")
    assert "HTTP_PROXY" in str(error) and SECRET not in str(error)


def test_user_info_goes_to_its_own_site_alone(caplog):
    caplog.set_level(logging.DEBUG)
    web = Web()
    web.pages["https://law.example/a"] = Answer(302, headers={"Location": f"https://x:{SECRET}@other.example/b"})
    fetched = web.fetcher(host_delay_seconds=0).fetch(f"https://user:{SECRET}@law.example/a")
    sent = {(request.url.host, request.headers.get("Authorization")) for request in web.requests}
    assert sent == {("law.example", f"Basic {BASIC}"), ("other.example", None)}
    assert SECRET not in f"{fetched} {caplog.text} {failure(web.fetcher(), f'https://user:{SECRET}/@law.example')}"


@pytest.mark.parametrize("start", ["https://user:", "ftp://user:", "https://"])
def test_an_address_with_user_info_never_enters_the_ledger(start):
    with pytest.raises(InputError) as caught:
        checked_source("bees", "BEES", "guidance", f"{start}{SECRET}@law.example/")
    assert SECRET not in str(caught.value)


def test_a_sync_writes_no_secret_of_the_environment_into_the_home_or_dagsters_records(home, proxy, monkeypatch):
    for name in ("AWS_SECRET_ACCESS_KEY", "DOCUCLEAR_JUDGE_API_KEY", "DOCUCLEAR_GRAPH_PASSWORD", "SOME_TOKEN"):
        monkeypatch.setenv(name, SECRET)
    watch(home, proxy.serve("act", act()))
    watch(home, proxy.serve("gone", Answer(403)), "gone")
    done = Command(home.root)("sync", status=1)
    assert SECRET not in done.stdout + done.stderr
    assert (home.data / "dagster").is_dir() and traces(home.root, SECRET) == []
