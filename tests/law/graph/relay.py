"""Stands in for a SurrealDB server: relays WebSocket frames to the embedded engine. Sign-in is imitated."""

import threading
from contextlib import suppress

from surrealdb.connections.blocking_embedded import BlockingEmbeddedSurrealConnection
from surrealdb.data.cbor import decode, encode
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

CREDENTIALS = {"user": "keeper", "pass": "waggle-dance"}


class Relay:
    def __init__(self):
        self._engine = BlockingEmbeddedSurrealConnection("mem://")
        self._engine.connect()
        self._turn, self._connections = threading.Lock(), set()
        self._server = serve(self._converse, "127.0.0.1", 0, subprotocols=["cbor"], max_size=None)
        self.url = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def hang_up(self):
        for connection in list(self._connections):
            connection.close()

    def close(self):
        self.hang_up()
        self._server.shutdown()

    def _converse(self, connection):
        self._connections.add(connection)
        signed_in, place = False, ("nowhere", "nothing")
        with suppress(ConnectionClosed):
            for frame in connection:
                request = decode(frame)
                if request["method"] == "signin":
                    signed_in = request["params"] == [CREDENTIALS]
                if not signed_in:
                    refusal = {"code": -32000, "message": f"There was a problem with authentication: {request}"}
                    connection.send(encode({"id": request["id"], "error": refusal}))
                elif request["method"] != "query":
                    place = request["params"] if request["method"] == "use" else place
                    connection.send(encode({"id": request["id"], "result": "token"}))
                else:
                    with self._turn:  # the engine has one session, and a server has one for each connection
                        self._engine.use(*place)
                        answer = self._engine._db.execute(frame)
                    connection.send(answer)
        self._connections.discard(connection)
