import json
import multiprocessing
from datetime import timedelta

import pytest
from msgspec.structs import replace

from docuclear.base.clock import now
from docuclear.base.errors import InputError
from docuclear.home.folder import Home
from docuclear.home.ledger.history import retry_at
from docuclear.home.ledger.rows import SourceFailure, encode_row
from docuclear.sources.checks.schedule import due_sources
from docuclear.sources.checks.sweep import check_sources
from docuclear.sources.management.status import source_statuses
from tests.driving import STAGES, check, statuses, sync, watch
from tests.publisher import Answer, act
from tests.whole_files import read_table

AMENDED = act({"2": "A keeper must register each hive within 10 days."})


def append(home, text):
    with home.ledger.path.open("ab") as file:
        file.write(text.encode())


def test_the_header_is_the_published_one(home):
    assert home.ledger.path.read_text() == (
        "sourceId:string|regime:string|sourceType:string|url:string|scrapedAt:date|status:string"
        "|raw:object|extracted:object|graph:object\n"
    )


def test_a_row_goes_through_the_statuses_and_ends_as_a_tombstone(home, publisher):
    watch(home, publisher.serve("act", act()))
    seen = [read_table(home.ledger.path)[0]["status"]]
    for stage in STAGES:
        stage(home, ["bees"])
        seen += [row["status"] for row in read_table(home.ledger.path)]
    assert seen == ["pending", "scraped", "extracted", "extracted", "ingested"]

    publisher.serve("act", AMENDED)
    check(home)
    rows = {row["raw"]["version"]: row for row in read_table(home.ledger.path)}
    assert (rows[1]["status"], rows[2]["status"]) == ("superseded", "pending")
    assert rows[1]["graph"]["nodes_created"] > 0
    assert home.archive.get(rows[1]["raw"]["sha256"]) == act()
    assert b"within 30 days" in home.archive.get(rows[1]["raw"]["markdown"]["ref"])


def test_a_failure_is_a_row_of_its_own_and_is_retried_with_back_off(home, publisher):
    watch(home, publisher.serve("act", act()))
    sync(home)
    (good,) = read_table(home.ledger.path)
    publisher.serve("act", Answer(503))
    waits = []
    for attempt in (1, 2, 3):
        assert sync(home) == {"bees": "failed"}
        kept, failed = read_table(home.ledger.path)
        assert (kept, failed["status"], failed["raw"]["attempts"]) == (good, "failed", attempt)
        waits.append(retry_at(home.ledger.read().sources["bees"].failed) - failed["scrapedAt"])
    assert waits == [timedelta(minutes=minutes) for minutes in (1, 2, 4)]
    assert due_sources(home, now() + timedelta(minutes=3)) == []
    assert due_sources(home, now() + timedelta(minutes=5)) == ["bees"]

    publisher.serve("act", act())
    assert sync(home) == {"bees": "unchanged"}
    assert read_table(home.ledger.path) == [good]


@pytest.mark.parametrize(
    "line",
    [
        "+|bees|BEES|legislation|{}||pending|||\n",
        "+|bees|BEES|legislation|{}||pending",
        "\n+| bees | BEES | Legislation | {} | | Pending |||\r\n\n",
        "+|bees|BEES|legislation|{}|2026-01-31|pending|{{}}||\n",
    ],
)
def test_a_pending_row_typed_by_hand_is_picked_up(home, publisher, line):
    append(home, line.format(publisher.serve("act", act())))
    assert sync(home) == {"bees": "new"}
    assert [row["status"] for row in read_table(home.ledger.path)] == ["ingested"]


def test_totaljs_seeds_a_source_and_reads_the_result(home, publisher, totaljs):
    insert = "{sourceId: 'bees', regime: 'BEES', sourceType: 'legislation', url: args[1], status: 'pending'}"
    totaljs(f"await TABLE('~' + args[0]).insert({insert}).promise();", home.ledger.path, publisher.serve("a|b", act()))
    publisher.serve("a%7cb", act())
    sync(home)
    publisher.serve("a%7cb", AMENDED)
    sync(home)
    rows = json.loads(totaljs("return await TABLE('~' + args[0]).find().promise();", home.ledger.path))
    assert sorted((row["raw"]["version"], row["status"]) for row in rows) == [(1, "superseded"), (2, "ingested")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("+|../up|R|guidance|page.html||pending|||", "not a valid source id"),
        ("+|x|R|novel|page.html||pending|||", "not a source type"),
        ("x|R|guidance|page.html||pending|||", "starts with '+|'"),
        ("+|x|R|guidance|page.html||soon|||", "Its status is 'soon'"),
        ("+|bees|BEES|legislation|other.xml||pending|||", "belongs to another source"),
    ],
)
def test_a_bad_line_is_named_and_kept_and_stops_nothing(home, publisher, line, cause):
    watch(home, publisher.serve("act", act()))
    append(home, line + "\n")
    assert sync(home) == {"bees": "new"}
    (bad,) = home.ledger.read().bad_lines
    assert "line 3" in bad.message
    assert cause in bad.message
    assert f"\n{line}\n" in home.ledger.path.read_text()


def test_a_damaged_version_stops_its_source_alone(home, publisher):
    watch(home, publisher.serve("act", act()))
    watch(home, publisher.serve("act", act()), "other")
    sync(home)
    lines = home.ledger.path.read_text().splitlines()
    home.ledger.path.write_text("".join((line[:200] if line.startswith("+|bees") else line) + "\n" for line in lines))
    publisher.serve("act", AMENDED)
    assert sync(home) == {"other": "changed"}
    assert [(row.source_id, row.status) for row in source_statuses(home)] == [("bees", "failed"), ("other", "ingested")]


def test_what_a_crash_leaves_reads_as_one_row_each_and_is_repaired(home, publisher):
    watch(home, publisher.serve("act", act()))
    sync(home)
    first = home.ledger.read().sources["bees"].newest
    second = replace(first, status="pending", raw=replace(first.raw, version=2))
    append(home, f"{encode_row(second)}\n{encode_row(replace(second, status='scraped'))}\n-|bees|BEES|legisl")
    assert statuses(home) == ["superseded", "scraped"]
    with home.ledger.update():
        pass
    assert sorted(row["status"] for row in read_table(home.ledger.path)) == ["scraped", "superseded"]


def test_a_version_enters_the_ledger_once(home, publisher):
    watch(home, publisher.serve("act", act()))
    check_sources(home)
    (staged,) = home.staged_versions.waiting()
    assert home.staged_versions.move_to_ledger(home.ledger) == [staged]
    home.staged_versions.add(staged)  # as if the process had died before it could delete the file
    assert home.staged_versions.move_to_ledger(home.ledger) == []
    assert (statuses(home), home.staged_versions.waiting()) == (["pending"], [])


def test_an_address_can_be_corrected_only_while_it_has_never_worked(home, publisher):
    watch(home, publisher.serve("typo", Answer(404)))
    sync(home)
    watch(home, publisher.serve("act", act()))
    assert sync(home) == {"bees": "new"}
    with pytest.raises(InputError, match="exists already"):
        watch(home, publisher.serve("elsewhere", act()))


def fail_often(root):
    home = Home(root)
    for _ in range(40):
        with home.ledger.update() as snapshot:
            snapshot.sources["bees"].fail(SourceFailure("check", "no", 1), now())


def append_often(root):
    for number in range(300):
        append(Home(root), f"+|s{number}|R|guidance|page.html||pending|||\n")


def test_writers_and_an_outsider_with_no_lock_lose_nothing(home):
    watch(home, "act.xml")
    spawn = multiprocessing.get_context("spawn")
    processes = [spawn.Process(target=job, args=(home.root,)) for job in (fail_often, fail_often, append_often)]
    for process in processes:
        process.start()
    while any(process.is_alive() for process in processes):
        snapshot = home.ledger.read()
        assert "bees" in snapshot.sources
        assert not [line for line in snapshot.bad_lines if line.source_id == "bees"]
    assert [process.exitcode for process in processes] == [0, 0, 0]
    assert home.ledger.read().sources["bees"].failed.failure.attempts == 80
    assert len(read_table(home.ledger.path)) == 301


def test_an_idle_check_deletes_the_old_line_that_a_crash_left(home, publisher):
    watch(home, publisher.serve("act", act()))
    sync(home)
    whole = home.ledger.path.read_bytes()
    *_, older, _ = whole.splitlines(keepends=True)
    home.ledger.path.write_bytes(whole.replace(older, b"+" + older[1:]))
    assert [row["status"] for row in read_table(home.ledger.path)] == ["extracted", "ingested"]
    assert check(home) == {"bees": "unchanged"}
    assert home.ledger.path.read_bytes() == whole
