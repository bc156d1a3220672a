import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class ScriptedModel(ThreadingHTTPServer):
    """Gives `answers` in turn: a dict or text as the model's reply, a number as an HTTP status."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answers, self.requests, self.keys = [], [], []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def asked(self):
        return [json.loads(request["messages"][-1]["content"]) for request in self.requests]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.keys.append(self.headers["Authorization"])
        if self.path == "/v1/embeddings":
            answer, body = None, {"data": [{"embedding": [request["input"].count(word) for word in ("hive", "swarm")]}]}
            if len(request["input"]) > 512:  # as llama.cpp does, at a token for each character
                answer = 500
        else:
            self.server.requests.append(request)
            answer = self.server.answers.pop(0) if self.server.answers else 500
            body = {"choices": [{"message": {"content": answer if isinstance(answer, str) else json.dumps(answer)}}]}
        self.send_response(answer if isinstance(answer, int) else 200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def model(home):
    with ScriptedModel() as server:
        home.settings_path.write_text(f'[judge]\nurl = "{server.url}"\nmodel = "scripted"\n')
        yield server
        server.shutdown()
