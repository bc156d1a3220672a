import shutil

import pytest

from docuclear import Graph
from docuclear.base.errors import InputError
from docuclear.base.files import write_atomically
from docuclear.customers.erasure import erase_folder
from docuclear.home.decisions import decisions_of
from docuclear.home.folder import Home
from docuclear.operations.backups.customer_restore import restore_customer
from docuclear.operations.doctor.examination import examine
from docuclear.operations.doctor.lost_customers import write_off_lost_customers
from tests.driving import Command, check, snapshot, sync
from tests.operations.backups.helpers import backed_up, repository_of
from tests.publisher import act
from tests.survival import scenario


def unrepaired(home):
    return [(fault.file, fault.problem) for fault in examine(home, repair=True) if not fault.repaired]


def test_an_intact_home_and_work_that_waits_are_no_fault(worked, publisher):
    publisher.serve("act", act({"9": "A keeper may move a hive."}))
    check(worked)
    erase_folder(worked, "orchard")
    before = snapshot(worked.root)
    assert examine(worked, repair=True) == []
    assert snapshot(worked.root) == before


def test_everything_derived_is_rebuilt_from_the_fetched_bytes(worked):
    expected, archive = scenario.contents(worked.root), snapshot(worked.data / "archive")
    obligations = Graph(worked.root).obligations()
    rows = [row for history in worked.ledger.read().sources.values() for row in history.in_order]
    for number, path in enumerate(sorted(archive.keys() - {worked.archive.path(row.raw.sha256) for row in rows})):
        path.unlink() if number % 2 else path.write_bytes(b"rot")
    for folder in (worked.timeline_folder, worked.graph_folder / "stores"):
        shutil.rmtree(folder)
    (worked.graph_folder / "CURRENT").write_text("?")
    (worked.data / "checks.sqlite").write_bytes(b"rot" * 500)
    (worked.data / ".decisions.nosql.tmp").write_bytes(b"half")

    damaged = snapshot(worked.root)
    stores = {fault.store for fault in examine(worked, repair=False)}
    assert (stores, snapshot(worked.root)) == ({"files", "archive", "checks", "timeline", "graph"}, damaged)
    assert unrepaired(worked) == []
    assert examine(worked, repair=False) == []
    assert (scenario.contents(worked.root), snapshot(worked.data / "archive")) == (expected, archive)
    assert Graph(worked.root).obligations().equals(obligations)
    assert set(sync(worked).values()) == {"unchanged"}


def test_what_cannot_be_derived_is_named_and_left_alone(worked):
    fetched = worked.archive.path(worked.ledger.read().history("bees").versions[1].raw.sha256)
    fetched.write_bytes(b"rot")
    record, gaps = worked.graph_folder / "versions" / "000001.json", worked.customers_folder / "apiary" / "gaps.table"
    for path, old, new in (
        (record, b"Bees", b"Wasps"),
        (gaps, b"high", b"low"),
        (worked.decisions_path, b"fees", b"x"),
    ):
        path.write_bytes(path.read_bytes().replace(old, new, 1))
    shutil.rmtree(worked.customers_folder / "orchard")
    before = snapshot(worked.root)
    paths = worked.decisions_path, fetched, record, gaps, worked.customers_folder
    assert [file for file, _ in unrepaired(worked)] == [str(path.relative_to(worked.root)) for path in paths]
    assert snapshot(worked.root) == before


def test_an_old_ledger_is_reported_and_no_history_is_cut_to_fit_it(worked, publisher):
    old = worked.ledger.path.read_bytes()
    publisher.serve("act", act({"9": "A keeper may move a hive."}))
    sync(worked)
    worked.ledger.path.write_bytes(old)
    before = snapshot(worked.root)
    found = examine(worked, repair=True)
    assert {fault.store for fault in found} == {"timeline", "graph", "customers"}
    assert all("bees@4" in fault.problem and "sources.table" in fault.fix for fault in found)
    assert snapshot(worked.root) == before


def test_a_temporary_file_that_is_being_written_is_no_leftover(home, monkeypatch):
    found = []
    monkeypatch.setattr("os.fsync", lambda _: found.extend(examine(home, repair=True)))
    write_atomically(home.data / "note", b"whole")
    assert (found, (home.data / "note").read_bytes()) == ([], b"whole")


def test_the_command_repairs_unless_told_only_to_look(worked, tmp_path):
    command = Command(worked.root)
    (worked.graph_folder / "CURRENT").unlink()
    (fault,) = command.json("doctor", "--check", status=1)
    assert (fault["file"], fault["repaired"]) == ("data/graph/CURRENT", False)
    assert "1 fault: 1 repaired, 0 left" in command("doctor").stdout
    worked.ledger.path.unlink()
    assert "data/sources.table is missing" in command("doctor", status=1).stdout
    assert not worked.ledger.path.exists()
    Command(tmp_path / "nowhere")("doctor", status=2)


def test_a_lost_customer_is_written_off_and_can_still_be_restored(worked):
    backed_up(worked)
    shutil.rmtree(worked.customers_folder / "orchard")
    (fault,) = examine(worked, repair=True)
    assert "doctor --write-off" in fault.fix
    chain = worked.customers_folder / "apiary" / "integrity.nosql"
    chain.rename(worked.root / "chain")
    with pytest.raises(InputError, match="apiary cannot be identified"):
        write_off_lost_customers(worked)
    (worked.root / "chain").rename(chain)

    Command(worked.root)("doctor", "--write-off", "--check", status=2)
    assert Command(worked.root).json("doctor", "--write-off") == []
    assert (write_off_lost_customers(worked), len(decisions_of(worked, "write_off"))) == (0, 1)
    backed_up(worked, days_on=1)
    restore_customer(worked, repository_of(worked), "orchard")
    assert examine(worked, repair=False) == []


def test_damaged_alert_queues_are_named(worked):
    paths = ["data/alerts.json", "customers/apiary/alerts.json"]
    for path in paths:
        (worked.root / path).write_text('{"versions": ')
    assert unrepaired(worked) == [(path, f"{path} is damaged.") for path in paths]


def test_settings_are_missed_only_where_there_were_some(home):
    assert unrepaired(home) == []
    home.settings_path.write_text("check_every_minutes = 5\n")
    snapshot_name = backed_up(home).snapshot
    home.settings_path.unlink()
    assert unrepaired(Home(home.root)) == [
        ("docuclear.toml", f"docuclear.toml is missing, though the backup {snapshot_name} has it.")
    ]
    shutil.rmtree(home.root / "backups")
    (home.data / "alerts.json").write_text('{"deliveries": {"legal": {}}}')
    assert unrepaired(Home(home.root)) == [
        ("docuclear.toml", "docuclear.toml is missing, though it held the alert route legal.")
    ]
    home.settings_path.touch()
    assert unrepaired(Home(home.root)) == []
