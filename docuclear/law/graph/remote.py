"""A connection to a SurrealDB server."""

import os
import re
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from surrealdb.connections.blocking_ws import BlockingWsSurrealConnection
from surrealdb.errors import SurrealError
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect
from websockets.typing import Subprotocol

from docuclear.base.errors import StoreError, describe_error
from docuclear.law.graph.engine import Engine

USER, PASSWORD = "DOCUCLEAR_GRAPH_USER", "DOCUCLEAR_GRAPH_PASSWORD"


class Remote(Engine):
    def __init__(self, url: str, namespace: str) -> None:
        self._url, self._namespace, opened = url, namespace, ExitStack()
        weakref.finalize(self, opened.close)  # a `Graph` is never closed
        # A server takes WebSockets at its HTTP address too, and the SDK's HTTP client gives up on any query at 30 s.
        address = re.sub(r"^http", "ws", url).rstrip("/").removesuffix("/rpc") + "/rpc"
        with self._reaching():
            self._database = BlockingWsSurrealConnection(address)
            # The SDK would cut "/rpc" out of the address anywhere, even from a host's name.
            socket = connect(address, max_size=None, subprotocols=[Subprotocol("cbor")])
            self._database.socket = opened.enter_context(socket)
            if user := os.environ.get(USER):
                self._database.signin({"username": user, "password": os.environ.get(PASSWORD, "")})

    def query(self, statements: str, **parameters: Any) -> Any:
        with self._reaching():
            return super().query(f"USE NS {self._namespace}; {statements}", **parameters)

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, WebSocketException, SurrealError, StoreError) as error:
            cause = describe_error(error)
            if password := os.environ.get(PASSWORD):
                cause = cause.replace(password, "…")
            raise StoreError(
                f"cannot use the SurrealDB server at {self._url} ({cause}): check `graph_url`, {USER} and {PASSWORD}"
            ) from None
