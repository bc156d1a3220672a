"""A field tracker on a loopback page."""

import json

from docuclear import Timeline
from tests.driving import sync

FEE = "fields:\n  fee: {select: '#fee', type: number, material: {delta: 5}}\n"


def html(body):
    return f"<!DOCTYPE html><html><head><meta charset=utf-8></head><body>{body}</body></html>".encode()


def fee(amount, rest=""):
    return html(f"<p>The fee is <b id=fee>{amount}</b></p>{rest}")


class Tracked:
    def __init__(self, home, publisher, declaration=FEE, tracker_id="fees"):
        self.home, self.publisher, self.id = home, publisher, tracker_id
        self.url = publisher.serve(tracker_id, b"")
        self.path = home.trackers_folder / f"{tracker_id}.yaml"
        self.declare(declaration)

    def declare(self, declaration):
        self.path.parent.mkdir(exist_ok=True)
        self.path.write_text(f"url: {self.url}\n{declaration}", encoding="utf-8")

    def see(self, *pages):
        """Serves each page in turn, and gives the outcome of each sync."""
        outcomes = []
        for page in pages:
            self.publisher.serve(self.id, page if isinstance(page, bytes) else json.dumps(page).encode())
            outcomes.append(sync(self.home)[self.id])
        return outcomes

    @property
    def rows(self):
        frame = Timeline(self.home.root).query_timeline(self.id)
        return [row | {"delta": json.loads(row["delta"])} for row in frame.iter_rows(named=True)]

    @property
    def moves(self):
        return [{name: (step["from"], step["to"]) for name, step in row["delta"].items()} for row in self.rows]

    @property
    def state(self):
        frame = Timeline(self.home.root).as_of(self.id, "2999-01-01")
        return {key: json.loads(fields) for key, fields in frame.select("entity_key", "fields").rows()}

    @property
    def error(self):
        return self.home.ledger.read().history(self.id).failed.failure.error
