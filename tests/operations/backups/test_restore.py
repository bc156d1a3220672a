import shutil

import pytest

from docuclear.base.errors import DocuClearError, InputError, StoreError
from docuclear.customers.profiles import add_customer, change_profile
from docuclear.home.decisions import decisions_of
from docuclear.home.folder import Home
from docuclear.operations.backups.customer_restore import restore_customer
from docuclear.operations.backups.repository import BackupSnapshot
from tests.driving import Command, sync
from tests.operations.backups.helpers import (
    backed_up,
    damage,
    files_before_the_restore,
    kept_files,
    problems_in,
    repository_of,
    restored,
)

QUESTIONS = [
    ["timeline"],
    ["status"],
    ["obligations"],
    ["customer", "findings", "org1"],
    ["customer", "explain", "org1", "robots-report-injuries"],
    ["customer", "verify"],
]


def test_a_restored_home_gives_the_same_answers_and_a_sync_adds_nothing(apiary, tmp_path):
    old, new = Command(apiary.root), Command(tmp_path / "new")
    old("alerts", "send")
    taken = old.json("backup")
    assert (taken["customers"], taken["problems"]) == (3, [])
    assert new.json("restore", "--from", apiary.root / "backups")["snapshot"] == taken["snapshot"]
    for question in QUESTIONS:
        assert new.json(*question) == old.json(*question)
    assert new.json("sync")["unchanged"] == 2
    assert files_before_the_restore(new.home) == kept_files(apiary.root)
    assert "holds data already" in new("restore", "--from", apiary.root / "backups", status=2).stderr
    assert "no backup" in Command(tmp_path / "none")("restore", status=2).stderr
    assert not (tmp_path / "none").exists()


def test_an_earlier_snapshot_is_chosen_by_name_or_by_date(apiary, tmp_path):
    first, before = backed_up(apiary, days_on=-3).snapshot, kept_files(apiary.root)
    add_customer(apiary, "late", ["BEES"])
    backed_up(apiary)
    for at in (first, f"{first[:4]}-{first[4:6]}-{first[6:8]}"):
        restored(apiary, tmp_path / at, at)
        assert kept_files(tmp_path / at) == before
    for at in ("2001-01-01", "yesterday"):
        with pytest.raises(InputError, match=first):
            restored(apiary, tmp_path / "new", at)


def test_a_home_that_lost_its_data_is_restored_in_place(apiary):
    apiary.settings_path.write_text("backup_days_kept = 7")
    backed_up(apiary)
    shutil.rmtree(apiary.data)
    shutil.rmtree(apiary.customers_folder)
    apiary.settings_path.write_text("backup_days_kept = 8")
    restored(apiary, apiary.root)
    assert (problems_in(apiary.root), Home(apiary.root).settings.backup_days_kept) == ([], 7)
    assert (apiary.root / "docuclear.toml.before-restore").read_text() == "backup_days_kept = 8"


@pytest.mark.parametrize("file", ["objects/*/*", "snapshots/*"])
def test_damaged_shared_data_restores_nothing(apiary, tmp_path, file):
    backed_up(apiary)
    damage(next((apiary.root / "backups").glob(file)))
    with pytest.raises(StoreError, match="Nothing was restored"):
        restored(apiary, tmp_path / "new")
    assert kept_files(tmp_path / "new") == {}


def test_a_manifest_cannot_write_outside_the_home(apiary, tmp_path):
    repository = repository_of(apiary)
    real = repository.snapshot(backed_up(apiary).snapshot)
    repository.commit(BackupSnapshot(real.name, {"../../escaped": real.files["data/home.json"]}, [], {}))
    with pytest.raises(StoreError, match="outside the home"):
        restored(apiary, tmp_path / "new")
    assert not (tmp_path / "escaped").exists()


def test_a_customer_whose_copy_is_damaged_comes_from_an_earlier_one(apiary, tmp_path):
    first = backed_up(apiary).snapshot
    change_profile(apiary, "org1", {"robots": 3})
    damage(*apiary.root.glob(f"backups/customers/org1/{backed_up(apiary).snapshot}*.gz"))
    outcome = restored(apiary, tmp_path / "new")
    assert (outcome.customers, outcome.problems, outcome.older_customers) == (3, [], {"org1": first})
    assert problems_in(tmp_path / "new") == []


def test_a_customer_with_no_good_copy_fails_visibly(apiary, tmp_path):
    name = backed_up(apiary).snapshot
    damage(*apiary.root.glob("backups/customers/org1/*.gz"))
    with pytest.raises(StoreError, match=f"no good snapshot.*--at {name}"):
        restored(apiary, tmp_path / "new")
    outcome = restored(apiary, tmp_path / "new", name)
    assert outcome.customers == 2 and "org1 could not be restored" in outcome.problems[-1]
    assert {problem.split("/")[1] for problem in problems_in(tmp_path / "new")} == {"org1"}


def test_a_restore_that_dies_at_any_move_is_no_home_and_can_be_run_again(apiary, tmp_path, monkeypatch):
    backed_up(apiary)
    move, moves = shutil.move, []

    def dying(source, target):
        moves.append(source)
        if len(moves) == last_move:
            raise KeyboardInterrupt
        move(source, target)

    monkeypatch.setattr(shutil, "move", dying)
    last_move = 0
    restored(apiary, tmp_path / "whole")
    for last_move in range(1, len(moves) + 1):
        moves.clear()
        target = tmp_path / str(last_move)
        with pytest.raises(KeyboardInterrupt):
            restored(apiary, target)
        with pytest.raises(DocuClearError):
            Home.open(target)
        restored(apiary, target)
        assert kept_files(target) == kept_files(apiary.root)


def test_one_damaged_folder_is_restored_and_what_it_held_is_kept(apiary):
    backed_up(apiary)
    run, folder = Command(apiary.root), apiary.customers_folder / "org1"
    assert "intact" in run("restore", "--customer", "org1", status=2).stderr
    change_profile(apiary, "org1", {"robots": 3})
    damage(folder / "findings.table")
    damaged, others = (folder / "findings.table").read_bytes(), kept_files(apiary.customers_folder / "org10")
    assert "org1: findings.table" in run("backup", status=1).stderr
    assert run.json("restore", "--customer", "org1")["links_lost"] == 2
    assert [path.read_bytes() for path in folder.glob("replaced/*/findings.table")] == [damaged]
    assert decisions_of(apiary, "anchors")[-1]["detail"]["reason"] == "restore"
    assert kept_files(apiary.customers_folder / "org10") == others
    change_profile(apiary, "org1", {"robots": 3})
    sync(apiary)
    assert problems_in(apiary.root) == []


def test_a_customer_is_not_restored_from_a_future_that_its_home_never_had(apiary, tmp_path):
    first = backed_up(apiary).snapshot
    change_profile(apiary, "org1", {"robots": 3})
    backed_up(apiary)
    restored(apiary, tmp_path / "new", first)
    shutil.rmtree(tmp_path / "new/customers/org1")
    assert restore_customer(Home(tmp_path / "new"), repository_of(apiary), "org1").snapshot == first
    assert problems_in(tmp_path / "new") == []
