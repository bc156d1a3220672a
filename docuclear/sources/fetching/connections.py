"""The HTTP clients: one for each host, direct or through the environment's proxy."""

import ssl
import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpx

from docuclear.base.errors import FetchError
from docuclear.base.hosts import is_loopback
from docuclear.home.settings import Settings
from docuclear.sources.fetching.deadline import Deadline
from docuclear.sources.fetching.reach import AddressGuard

AGENT = "DocuClear"
_CONNECT_SECONDS = 15  # for each of a name's addresses, so that a dead one leaves time for the next
_IDLE_HOSTS = 40  # each holds a socket, and a process may be allowed only 256 open files
_DEADLINE: ContextVar[Deadline] = ContextVar("deadline")


class Connections:
    def __init__(self, settings: Settings, reach: AddressGuard, transport: httpx.BaseTransport | None) -> None:
        self._reach, self._transport = reach, transport
        self._hosts: dict[tuple[str, bytes], _Host] = {}
        self._idle: OrderedDict[_Host, None] = OrderedDict()
        self._guard = threading.Lock()
        about = "; ".join(filter(None, ["regulation change monitor", settings.contact]))
        self._headers = {
            "User-Agent": f"{AGENT}/{version('docuclear')} ({about})",
            "Accept": "application/xhtml+xml, text/html;q=0.9, application/xml;q=0.8, */*;q=0.5",
            "Accept-Language": "en, eng",  # Cellar wants three letters
            "Accept-Encoding": "gzip",
        }

    def close(self) -> None:
        for host in self._hosts.values():
            host.client.close()

    def proxy_for(self, url: httpx.URL) -> str | None:
        if self._transport or is_loopback(url.host):
            return None
        proxy = (proxies := getproxies()).get(url.scheme) or proxies.get("all")
        if not proxy or proxy_bypass(url.netloc.decode()):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"

    @contextmanager
    def get(
        self, url: httpx.URL, headers: Mapping[str, str], auth: tuple[str, str] | None, deadline: Deadline
    ) -> Iterator[httpx.Response]:
        host = self._take(url)
        try:
            _DEADLINE.set(deadline)
            request = host.client.build_request(
                "GET",
                url,
                headers=httpx.Headers(headers, encoding="utf-8"),
                timeout=httpx.Timeout(deadline.left(), connect=min(deadline.left(), _CONNECT_SECONDS)),
                extensions={"trace": _bound_reads},
            )
            with closing(host.client.send(request, stream=True, auth=auth)) as response:
                yield response
        finally:
            self._give_back(host)

    def _take(self, url: httpx.URL) -> "_Host":
        with self._guard:
            if (host := self._hosts.get((url.scheme, url.netloc))) is None:
                route = self._route(url)
                host = _Host(_Client(headers=self._headers, transport=route, trust_env=False), route)
                self._hosts[url.scheme, url.netloc] = host
            host.requests += 1
            self._idle.pop(host, None)
            return host

    def _give_back(self, host: "_Host") -> None:
        """Hangs up on the host that has been idle longest. It keeps its cookies, and connects again if it is asked."""
        with self._guard:
            host.requests -= 1
            if not host.requests:
                self._idle[host] = None
            if len(self._idle) > _IDLE_HOSTS:
                self._idle.popitem(last=False)[0].route.close()

    def _route(self, url: httpx.URL) -> httpx.BaseTransport:
        if self._transport:
            return _Pinned(self._transport, self._reach) if not is_loopback(url.host) else self._transport
        # Plain HTTP gets a context that trusts nobody, which saves loading the certificates.
        verify = self._certificates if url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if proxy := self.proxy_for(url):
            with suppress(ValueError, ImportError, httpx.InvalidURL):  # their messages may quote the password
                return httpx.HTTPTransport(verify=verify, proxy=proxy)
            raise FetchError(f"the proxy in {url.scheme.upper()}_PROXY or ALL_PROXY is not http://HOST:PORT")
        direct = httpx.HTTPTransport(verify=verify)
        return direct if url.host in ("localhost", "127.0.0.1") else _Pinned(direct, self._reach)

    @cached_property
    def _certificates(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()


@dataclass(eq=False)
class _Host:
    client: httpx.Client
    route: httpx.BaseTransport
    requests: int = 0  # under way


class _Cookies(httpx.Cookies):
    def extract_cookies(self, response: httpx.Response) -> None:
        if "set-cookie" in response.headers:  # finding none takes a sixth of a request's time
            super().extract_cookies(response)


class _Client(httpx.Client):
    @cached_property
    def cookies(self) -> httpx.Cookies:
        return _Cookies()


class _Pinned(httpx.BaseTransport):
    """Connects to the addresses that were checked. The Host header and the certificate still go by the name."""

    def __init__(self, inner: httpx.BaseTransport, reach: AddressGuard) -> None:
        self._inner, self._reach = inner, reach

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        addresses = self._reach.addresses(request.url)
        if not addresses:  # a substitute transport, with no resolver
            return self._inner.handle_request(request)
        for address in addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return self._send(request, str(address))
            _DEADLINE.get().left()
        return self._send(request, str(addresses[-1]))

    def close(self) -> None:
        self._inner.close()

    def _send(self, request: httpx.Request, address: str) -> httpx.Response:
        url = request.url.copy_with(host=address)
        extensions = {**request.extensions, "sni_hostname": request.url.raw_host.decode()}
        return self._inner.handle_request(httpx.Request("GET", url, headers=request.headers, extensions=extensions))


def _bound_reads(event: str, details: dict[str, Any]) -> None:
    """A timeout of httpx's starts again with each byte, so a server that drips its headers would outlast it."""
    if event.endswith(("connect_tcp.complete", "start_tls.complete")):
        stream = details["return_value"]
        read = stream.read
        stream.read = lambda max_bytes, timeout=None: read(max_bytes, _DEADLINE.get().left())
