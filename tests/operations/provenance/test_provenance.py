import gzip
import hashlib
import json
import shutil

import pytest

from docuclear import Table, Timeline
from docuclear.base.errors import InputError
from docuclear.customers.profiles import add_customer
from docuclear.operations.provenance.chain import chain_of
from docuclear.operations.provenance.export import export_ledger
from docuclear.sources.management.holds import accept_held
from docuclear.sources.management.lifecycle import repoint_source, set_state
from tests.base.totaljs.test_files import loads, revived
from tests.driving import Command, check, snapshot, sync, watch, work
from tests.publisher import Answer, act, page

FIRST, SECOND = act(), act({"2": "If a hive is sold, a keeper must register it | within 14 days %7C."})


@pytest.fixture
def amended(home, publisher):
    """An act that moved to a new address and was amended there, beside a page whose id starts alike."""
    watch(home, publisher.serve("act", FIRST))
    watch(home, publisher.serve("page", page()), "bees-guide", source_type="guidance")
    sync(home)
    repoint_source(home, "bees", publisher.serve("moved", SECOND), home.root, "new site")
    sync(home)
    return home


def test_each_version_is_traced_from_its_own_address_to_the_graph(amended, publisher):
    publisher.serve("page", page("You should inspect each hive every day."))
    sync(amended)
    chain = chain_of(amended, "bees")
    for version, data, address in zip(chain.versions, (FIRST, SECOND), ("/act", "/moved"), strict=True):
        assert version.fetch.url.endswith(address)
        assert version.fetch.sha256 == hashlib.sha256(data).hexdigest()
        assert gzip.decompress((amended.root / version.fetch.archive).read_bytes()) == data
        assert (version.reading.title, version.extraction.counts["provisions"]) == ("Bees Act", 3)
    first, second = chain.versions
    assert [[p.graph_version_id for p in version.graph_versions] for version in chain.versions] == [[1], [2, 3]]
    assert (first.timeline.is_baseline, first.timeline.changes, second.timeline.is_baseline) == (True, [], False)
    assert [row["id"] for row in second.timeline.changes] == Timeline(amended.root).query_timeline("bees")[
        "id"
    ].to_list()
    assert [decision.detail["move"]["to"] for decision in chain.decisions] == [chain.url]
    assert (chain.failures, chain.problems, chain_of(amended, "bees-guide").decisions) == ([], [], [])


def test_a_hold_and_its_acceptance_stay_in_the_chain(home, publisher):
    watch(
        home,
        publisher.serve("act", act({str(n): f"A keeper must keep record {n} of each hive." for n in range(4, 40)})),
    )
    assert chain_of(home, "bees").versions == []
    sync(home)
    publisher.serve("act", FIRST)
    sync(home)
    assert [failure.held for failure in chain_of(home, "bees").failures] == [hashlib.sha256(FIRST).hexdigest()]
    accept_held(home, "bees")
    home.staged_versions.move_to_ledger(home.ledger)
    waiting = chain_of(home, "bees").versions[-1]
    assert (waiting.status, waiting.extraction, waiting.timeline, waiting.graph_versions) == ("pending", None, None, [])
    work(home)
    assert [decision.kind for decision in chain_of(home, "bees").decisions] == ["hold", "accept"]


def test_a_decision_names_its_actor_and_an_entry_of_the_first_release_names_nobody(amended):
    entry = {"at": "2026-01-01T00:00:00Z", "kind": "hold", "detail": {"sourceId": "bees-guide"}, "hash": "0"}
    with amended.decisions_path.open("a") as log:
        log.write(f"{json.dumps(entry)}\n")
    set_state(amended.acting_as("ann"), ["bees-guide"], "paused")
    assert [decision.actor for decision in chain_of(amended, "bees-guide").decisions] == [None, "ann"]


def test_the_command_prints_failures_and_decisions_and_fails_on_a_broken_link(amended, publisher):
    publisher.serve("moved", Answer(404))
    check(amended)
    set_state(amended, ["bees"], "paused", "[bold]ask\x1b[2J them")
    docuclear, digest = Command(amended.root), hashlib.sha256(FIRST).hexdigest()
    printed = docuclear("provenance", "bees").stdout
    for part in (f"sha256:{digest}", "section 2 changed", "404", "re-pointed from", "paused ([bold]ask", "matches"):
        assert part in printed
    assert "\x1b" not in printed
    amended.archive.path(digest).write_bytes(gzip.compress(SECOND))
    (problem,) = docuclear.json("provenance", "bees", status=1)["problems"]
    assert problem.startswith("Version 1 cannot be verified.") and digest in problem
    assert "Name a source" in docuclear("provenance", status=2).stderr


def test_an_export_needs_no_home_and_totaljs_reads_it(amended, publisher, tmp_path, totaljs):
    publisher.serve("page", page("You should inspect each hive every day."))
    check(amended)
    out = tmp_path / "out" / "ledger.table"
    assert export_ledger(amended, "bees", out) == 2
    assert Command(amended.root).json("provenance", "--out", out) == {"path": str(out), "rows": 4}
    shutil.rmtree(amended.root)
    rows = Table(out).find()
    assert revived(loads(totaljs("return await TABLE('~' + args[0]).find().promise();", out))) == revived(rows)
    assert [row["status"] for row in rows] == ["superseded", "ingested", "superseded", "pending"]
    assert "30 days" in rows[0]["raw"]["markdown"] and "every day" in rows[3]["raw"]["markdown"]
    assert rows[1]["extracted"]["provisions"][1]["text"].endswith("register it | within 14 days %7C.")
    assert [condition["citation"] for condition in rows[1]["extracted"]["conditions"]] == ["section 2"]
    assert b'"ref"' not in out.read_bytes()


def test_an_export_replaces_nothing_but_an_export(amended):
    add_customer(amended, "apiary", ["BEES"], {})
    Table(mine := amended.root / "mine.table", "id").insert({"id": "a"})
    before = snapshot(amended.root)
    for out, message in [
        (amended.ledger.path, "is the ledger"),
        (amended.customers_folder / "apiary" / "gaps.table", "integrity chain"),
        (amended.decisions_path, "must end in"),
        (mine, "not an earlier export"),
    ]:
        with pytest.raises(InputError, match=message):
            export_ledger(amended, None, out)
    assert snapshot(amended.root) == before
