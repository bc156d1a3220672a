"""Conditional, polite and bounded HTTP GETs."""

import ssl
import threading
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

import httpx

from docuclear.errors import FetchError
from docuclear.home import Home
from docuclear.hosts import is_loopback
from docuclear.ledger.source import Source
from docuclear.settings import Settings

_MOST_REDIRECTS = 10


@dataclass(frozen=True)
class Fetched:
    body: bytes | None  # None where the publisher says "not modified"
    http_status: int | None = None
    etag: str | None = None
    last_modified: str | None = None
    url: str | None = None  # where the redirects ended


@dataclass
class _Host:
    client: httpx.Client
    turn: threading.Lock = field(default_factory=threading.Lock)
    free_at: float = 0


def read_file(path: Path, settings: Settings) -> Fetched:
    try:
        if path.stat().st_size > settings.largest_download_mb * 1e6:
            raise _too_large(settings)
        return Fetched(path.read_bytes())
    except OSError as error:
        raise FetchError(f"cannot read {path}: {error.strerror}") from error


def fetch_once(home: Home, source: Source) -> bytes:
    if path := source.local_path(home.root):
        return read_file(path, home.settings).body or b""
    with closing(Fetcher(home.settings)) as fetcher:
        return fetcher.fetch(source.url).body or b""


class Fetcher:
    """Safe to share between threads. Each host has its own client and, unless it is loopback, one request at a time."""

    def __init__(self, settings: Settings, transport: httpx.BaseTransport | None = None) -> None:
        self._settings = settings
        self._transport = transport
        self._hosts: dict[tuple[str, str], _Host] = {}
        self._guard = threading.Lock()

    def close(self) -> None:
        for host in self._hosts.values():
            host.client.close()

    def fetch(
        self,
        url: str,
        etag: str | None = None,
        last_modified: str | None = None,
        *,
        headers: Mapping[str, str] | None = None,
        found_on: str | None = None,
    ) -> Fetched:
        validators = {"If-None-Match": etag} if etag else {"If-Modified-Since": last_modified} if last_modified else {}
        try:
            return self._follow(httpx.URL(url), validators, headers or {})
        except httpx.TimeoutException as error:
            raise self._too_slow() from error
        except (httpx.HTTPError, httpx.InvalidURL, zlib.error) as error:
            raise FetchError(f"the download failed: {error}") from error

    def _follow(self, url: httpx.URL, validators: Mapping[str, str], others: Mapping[str, str]) -> Fetched:
        headers = httpx.Headers({**others, **validators}, encoding="utf-8")
        for _ in range(_MOST_REDIRECTS + 1):
            with self._turn_at(url) as client:
                deadline = time.monotonic() + self._settings.fetch_timeout_seconds
                with closing(client.send(client.build_request("GET", url, headers=headers), stream=True)) as response:
                    if response.next_request:
                        url = response.next_request.url
                        continue
                    status = response.status_code
                    if status == 304 and validators:
                        response.read()  # frees the connection for the next request
                        return Fetched(None, status)
                    if status != 200:
                        raise FetchError(f"the publisher answered HTTP {status} {response.reason_phrase}", status)
                    body = self._body(response, deadline)
                    return Fetched(body, status, response.headers.get("etag"), _trusted_last_modified(response.headers))
        raise FetchError(f"the address redirects more than {_MOST_REDIRECTS} times")

    def _body(self, response: httpx.Response, deadline: float) -> bytes:
        # Unpacked here because httpx neither bounds a gzip stream nor notices one that is cut off.
        encoding = response.headers.get("content-encoding", "identity").lower()
        if encoding not in ("identity", "gzip"):
            raise FetchError(f"the publisher sent the encoding {encoding!r}, though only gzip was asked for")
        unpacker = zlib.decompressobj(31) if encoding == "gzip" else None
        limit, body = int(self._settings.largest_download_mb * 1e6), bytearray()
        for chunk in response.iter_raw():
            body += unpacker.decompress(chunk, limit - len(body) + 1) if unpacker else chunk
            if len(body) > limit:
                raise _too_large(self._settings)
            if time.monotonic() > deadline:
                raise self._too_slow()
        if unpacker and not unpacker.eof:
            raise FetchError("the download was cut off")
        return bytes(body)

    @contextmanager
    def _turn_at(self, url: httpx.URL) -> Iterator[httpx.Client]:
        with self._guard:
            if (url.scheme, url.host) not in self._hosts:
                self._hosts[url.scheme, url.host] = _Host(self._new_client(url))
            host = self._hosts[url.scheme, url.host]
        if is_loopback(url.host):
            yield host.client
            return
        with host.turn:
            time.sleep(max(0, host.free_at - time.monotonic()))
            try:
                yield host.client
            finally:
                host.free_at = time.monotonic() + self._settings.host_delay_seconds

    def _new_client(self, url: httpx.URL) -> httpx.Client:
        return httpx.Client(
            headers={
                "User-Agent": f"DocuClear/{version('docuclear')} (regulation change monitor)",
                "Accept": "application/xhtml+xml, text/html;q=0.9, application/xml;q=0.8, */*;q=0.5",
                "Accept-Language": "en, eng",  # Cellar wants three letters
                "Accept-Encoding": "gzip",
            },
            timeout=self._settings.fetch_timeout_seconds,
            # Plain HTTP gets a context that trusts nobody, which saves loading the certificates.
            verify=self._certificates if url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            trust_env=not is_loopback(url.host),
            transport=self._transport,
        )

    @cached_property
    def _certificates(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()

    def _too_slow(self) -> FetchError:
        seconds = self._settings.fetch_timeout_seconds
        return FetchError(f"no whole answer came within {seconds:g} s (fetch_timeout_seconds in docuclear.toml)")


def _too_large(settings: Settings) -> FetchError:
    return FetchError(f"it is larger than {settings.largest_download_mb:g} MB (largest_download_mb in docuclear.toml)")


def _trusted_last_modified(headers: httpx.Headers) -> str | None:
    """The date counts in seconds, so a page served just after an edit may change again under the same date."""
    with suppress(KeyError, ValueError, TypeError):
        age = parsedate_to_datetime(headers["date"]) - parsedate_to_datetime(headers["last-modified"])
        if age.total_seconds() >= 60:
            return headers["last-modified"]
    return None
