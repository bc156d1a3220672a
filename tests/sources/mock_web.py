"""Hosts that exist only in a mock transport, and a clock that moves only by sleeping."""

import time

import httpx
import pytest

from docuclear.base.errors import FetchError
from docuclear.home.settings import Settings
from docuclear.sources.fetching import Fetcher
from tests.publisher import Answer


class Web:
    """`pages` maps an address to bytes, an Answer, or a function that gives either. Any other page says "text"."""

    def __init__(self, folder=None):
        self.folder, self.pages, self.requests, self._times = folder, {}, [], []

    @property
    def paths(self):
        return [request.url.path for request in self.requests]

    @property
    def seconds(self):
        return [at - self._times[0] for at in self._times]

    def fetcher(self, resolver=None, **settings):
        return Fetcher(Settings(**settings), httpx.MockTransport(self._answer), folder=self.folder, resolver=resolver)

    def _answer(self, request):
        self.requests.append(request)
        self._times.append(time.time())
        address = f"{request.url.scheme}://{request.headers['Host']}{request.url.raw_path.decode()}"
        answer = self.pages.get(address, Answer(404) if request.url.path == "/robots.txt" else b"text")
        answer = answer() if callable(answer) else answer
        answer = Answer(200, answer) if isinstance(answer, bytes) else answer
        return httpx.Response(answer.status, headers=answer.headers, stream=httpx.ByteStream(answer.body))


def stop_the_clock(monkeypatch):
    steps = [1_800_000_000]
    monkeypatch.setattr(time, "time", lambda: sum(steps))
    monkeypatch.setattr(time, "monotonic", lambda: sum(steps))
    monkeypatch.setattr(time, "sleep", steps.append)


def failure(fetcher, url, **options):
    with pytest.raises(FetchError) as caught:
        fetcher.fetch(url, **options)
    return caught.value
