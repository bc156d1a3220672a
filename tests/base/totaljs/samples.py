"""One table, and queries on it that Python, the FlowStream component and Total.js must answer alike."""

import random
from datetime import UTC, datetime, timedelta

from docuclear import Table

SCHEMA = "id:string|text:string|score:number|open:boolean|at:date|detail:object"
TEXTS = ["apple", "Apple", "Äpfel", "zebra", "a|b\nc", "a_b", "a-b", "a1", "a b", "", "Éclair", "eclair", "5", ".*"]
START = datetime(2024, 11, 28, 6, 30, tzinfo=UTC)


def sample_rows():
    chance = random.Random(7)
    return [
        {
            "id": f"r{n}",
            "text": TEXTS[n % len(TEXTS)],
            "score": chance.randrange(-8, 40) / 4,
            "open": n % 3 == 0,
            "at": None if n % 11 == 5 else START + timedelta(hours=61 * n),
            "detail": {
                "n": n % 7,
                "pages": list(range(n % 4)),
                "tags": chance.sample(["x", "y", "z"], 2),
                "by": {"name": chance.choice(["Ann", "Bob"])},
                "on": f"2025-0{n % 9 + 1}-15",
                "cites": [{"act": "gdpr"}, {"act": f"act-{n % 4}"}],
            },
        }
        for n in range(60)
    ]


def sample_table(path):
    table = Table(path, SCHEMA)
    table.insert([*sample_rows(), {"id": "dead", "score": 99}])
    table.where("id", "dead").remove()
    return table


def filtered(table, filters):
    for name, *terms in filters:
        table = getattr(table, {"in": "in_", "notin": "not_in"}.get(name, name))(*terms)
    return table


# Total.js answers these as it intends to.
SOUND = [
    [["where", "text", "apple"]],
    [["where", "text", "a|b\nc"]],
    [["where", "text", 5]],
    [["where", "score", "2.5"]],
    *([["where", "score", operator, 2.5]] for operator in ("=", "!=", "<>", "<", "<=", ">", ">=")),
    [["where", "open", True], ["where", "score", ">", 0]],
    [["where", "detail.by.name", "Ann"], ["where", "detail.n", ">=", 3]],
    [["between", "score", -1, 2.5]],
    [["between", "detail.n", 2, 4]],
    [["in", "text", ["zebra", "Apple"]]],
    [["in", "detail.tags", ["x"]]],
    [["notin", "text", ["zebra", ""]]],
    [["search", "text", "APP"]],
    [["search", "text", ".*"]],
    [["search", "text", "a", "beg"]],
    [["search", "text", "LAIR", "end"]],
    [["search", "detail.by.name", "bo"]],
    [["year", "at", 2024]],
    [["month", "at", ">=", 11]],
    [["where", "open", False], ["day", "at", "<", 10]],
]
# Total.js gets these wrong, or lacks them. Each has its meaning as a plain function of a row.
INTENDED = [
    ([["year", "at", 2025], ["month", "at", 2]], lambda r: r["at"] and (r["at"].year, r["at"].month) == (2025, 2)),
    ([["year", "at", "!=", 2025]], lambda r: r["at"] and r["at"].year != 2025),
    ([["where", "at", "2024-11-28T06:30:00Z"]], lambda r: r["at"] == START),
    ([["where", "at", "2024-11-30"]], lambda r: r["id"] == "r1"),
    ([["where", "at", "<", "2024-12-01"]], lambda r: r["id"] in ("r0", "r1")),
    ([["where", "at", None]], lambda r: r["at"] is None),
    ([["where", "at", "!=", None]], lambda r: r["at"]),
    ([["where", "at", "!=", "2024-11-28"]], lambda r: r["id"] != "r0"),
    ([["between", "at", "2024-11-28", "2024-11-30"]], lambda r: r["id"] in ("r0", "r1")),
    ([["in", "at", ["2024-11-30", None]]], lambda r: r["id"] == "r1" or not r["at"]),
    ([["in", "score", ["5", 2.5]]], lambda r: r["score"] in (5, 2.5)),
    ([["where", "detail.tags", "!=", "x"]], lambda r: "x" not in r["detail"]["tags"]),
    ([["where", "detail.tags.0", "y"]], lambda r: r["detail"]["tags"][0] == "y"),
    ([["where", "detail.cites.act", "act-2"]], lambda r: {"act": "act-2"} in r["detail"]["cites"]),
    ([["where", "detail.by", {"name": "Bob"}]], lambda r: r["detail"]["by"]["name"] == "Bob"),
    ([["where", "detail.n", "3"], ["where", "detail.absent", None]], lambda r: r["detail"]["n"] == 3),
    ([["where", "detail.on", "<=", "2025-02-15"]], lambda r: r["detail"]["on"] <= "2025-02-15"),
    ([["month", "detail.on", 3]], lambda r: r["detail"]["on"] == "2025-03-15"),
    ([["search", "detail", "ACT-1"]], lambda r: {"act": "act-1"} in r["detail"]["cites"]),
]
