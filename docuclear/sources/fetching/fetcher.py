"""One fetch, from its first request to its last redirect."""

import logging
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import httpx

from docuclear.base.errors import FetchError
from docuclear.base.redaction import HIDDEN, hide_tokens
from docuclear.home.folder import Home
from docuclear.home.settings import Settings
from docuclear.sources.fetching import answers
from docuclear.sources.fetching.bodies import Fetched, opening, trusted_last_modified, whole_body
from docuclear.sources.fetching.connections import Connections
from docuclear.sources.fetching.deadline import Deadline
from docuclear.sources.fetching.pacing import Pacing
from docuclear.sources.fetching.reach import AddressGuard, Resolver, system_resolver
from docuclear.sources.fetching.robots import LARGEST_ROBOTS, Robots
from docuclear.sources.fetching.trail import TooManyRedirectsError, Trail

_ASK_AGAIN_SECONDS = 10
_MOST_ASKS = 3


class Fetcher:
    """For one round of checks, and safe to share between threads.

    Processes that share a `folder` share their pacing and their copies of robots.txt. With a `transport`, no name is
    looked up except by the `resolver` that is given.
    """

    def __init__(
        self,
        settings: Settings,
        transport: httpx.BaseTransport | None = None,
        *,
        folder: Path | None = None,
        resolver: Resolver | None = None,
    ) -> None:
        self._settings = settings
        self._reach = AddressGuard(resolver or ((lambda _: []) if transport else system_resolver))
        self._connections = Connections(settings, self._reach, transport)
        self._pacing = Pacing(folder, settings.host_delay_seconds)
        self._robots = Robots(folder)
        logging.getLogger("httpx").addFilter(_without_tokens)

    @classmethod
    def of(cls, home: Home, transport: httpx.BaseTransport | None = None) -> "Fetcher":
        return cls(home.settings, transport, folder=home.locks_folder / "hosts")

    def close(self) -> None:
        self._connections.close()

    def fetch(
        self,
        url: str,
        etag: str | None = None,
        last_modified: str | None = None,
        *,
        headers: Mapping[str, str] | None = None,
        found_on: str | None = None,
    ) -> Fetched:
        if HIDDEN in url and found_on is None:
            raise FetchError("parts of its address are missing: give the whole of it to `docuclear repoint`")
        validators = {"If-None-Match": etag} if etag else {"If-Modified-Since": last_modified} if last_modified else {}
        deadline = Deadline(self._settings.fetch_timeout_seconds)
        with _translated(deadline):
            trail = Trail(httpx.URL(url), self._reach, self._connections, found_on)
            return self._follow(trail, {**(headers or {}), **validators}, bool(validators), deadline)

    def _follow(self, trail: Trail, headers: Mapping[str, str], is_conditional: bool, deadline: Deadline) -> Fetched:
        asks = 0
        while True:
            delay = self._robots.delay_for(trail.url, partial(self._robots_text, trail, deadline))
            with self._ask(trail, headers, delay, deadline) as response:
                status = response.status_code
                answers.reject_challenge(response, b"")  # its headers may say so, whatever its status
                if response.next_request:
                    trail.redirect(response.next_request.url)
                    continue
                if status not in (200, 202) and not (status == 304 and is_conditional):
                    raise answers.refusal(response)
                if trail.has_fallen_home:
                    raise FetchError(
                        f"the address redirects to the home page, {trail.url.copy_with(query=None, fragment=None)}:"
                        " find where the document has moved",
                        status,
                    )
                if status == 304:
                    response.read()  # frees the connection for the next request
                    return Fetched(None, status, url=str(trail.url))
                answers.reject_challenge(response, body := whole_body(response, deadline, self._settings))
                if status == 200:
                    etag, modified = response.headers.get("etag"), trusted_last_modified(response.headers)
                    return Fetched(body, status, etag, modified, str(trail.url))
            _wait_for_generation(response, asks := asks + 1, deadline)

    def _robots_text(self, page: Trail, deadline: Deadline, address: httpx.URL) -> str | None:
        trail = page.branch(address)
        with _translated(deadline), suppress(TooManyRedirectsError):
            while True:
                with self._ask(trail, {"Accept": "text/plain, */*;q=0.5"}, 0, deadline) as response:
                    status = response.status_code
                    if response.next_request:
                        trail.redirect(response.next_request.url)
                    elif status == 200:
                        return opening(response, deadline, LARGEST_ROBOTS).decode("utf-8-sig", "replace")
                    elif (error := answers.refusal(response)).not_before or status >= 500:
                        raise error
                    else:
                        return "" if status in (404, 410) else None
        return None

    @contextmanager
    def _ask(
        self, trail: Trail, headers: Mapping[str, str], crawl_delay: float, deadline: Deadline
    ) -> Iterator[httpx.Response]:
        url = trail.url
        with (
            self._pacing.turn(url, crawl_delay, deadline, is_first=trail.redirects == 0),
            self._connections.get(url, headers, trail.credentials, deadline) as response,
        ):
            try:
                yield response
            except FetchError as error:
                if error.not_before:
                    self._pacing.keep_away(url, error, error.not_before)
                raise


def _without_tokens(record: logging.LogRecord) -> bool:
    """httpx logs the address of each request."""
    record.msg, record.args = hide_tokens(record.getMessage()), None
    return True


def _wait_for_generation(response: httpx.Response, asks: int, deadline: Deadline) -> None:
    """A plain 202 means that the document is being generated."""
    asked_for = answers.retry_after(response)
    seconds = _ASK_AGAIN_SECONDS if asked_for is None else asked_for
    if asks == _MOST_ASKS or seconds >= deadline.left():
        message = "the publisher is still preparing the document (HTTP 202)"
        raise FetchError(message, 202, not_before=answers.moment_in(seconds))
    time.sleep(seconds)


@contextmanager
def _translated(deadline: Deadline) -> Iterator[None]:
    try:
        yield
    except httpx.ConnectTimeout as error:
        deadline.left()
        raise FetchError("the download failed: the host does not answer") from error
    except httpx.TimeoutException as error:
        raise deadline.missed() from error
    except httpx.InvalidURL:
        raise FetchError("the address is not a valid URL") from None  # the cause may quote a password
    except (httpx.HTTPError, zlib.error, OSError, UnicodeError) as error:
        raise FetchError(f"the download failed: {hide_tokens(str(error))[:200]}") from error
