"""Taking backups and ageing them out, in a folder."""

import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from docuclear.base.errors import InputError
from docuclear.customers.layout import customer_ids
from docuclear.customers.profiles import change_profile
from docuclear.home.folder import Home
from docuclear.law.timeline.manifest import read_manifest
from docuclear.operations.backups.backup import back_up
from docuclear.operations.backups.locations import LocationError
from docuclear.operations.backups.repository import object_key
from docuclear.operations.doctor.damage import CopyInspection
from docuclear.operations.doctor.lost_customers import write_off_lost_customers
from tests.conftest import program
from tests.driving import sync, work
from tests.operations.backups.helpers import (
    NAME,
    amend,
    backed_up,
    damage,
    kept_files,
    problems_in,
    repository_of,
    restored,
    traces,
)


def test_a_customer_is_known_only_under_its_own_prefix_and_secrets_are_left_out(apiary):
    apiary.signing_key_path.write_text("Hushword")
    (apiary.customers_folder / "org1/exports").mkdir()
    (apiary.customers_folder / "org1/exports/bundle").write_text("Hushword")
    backed_up(apiary)
    backups = apiary.root / "backups"
    for word in (NAME, "org1"):
        assert {"/".join(path.split("/")[:2]) for path in traces(backups, word)} == {"customers/org1"}
    assert traces(backups, "Hushword") == []
    (manifest,) = backups.glob("customers/org1/*.sha256")
    subprocess.run([program("sha256sum"), "--check", manifest], cwd=manifest.parent, check=True)


def test_a_second_backup_sends_no_shared_data_again_and_overwrites_nothing(apiary):
    first = backed_up(apiary)
    before = {path: path.stat().st_mtime_ns for path in (apiary.root / "backups").rglob("*.*")}
    second = backed_up(apiary, days_on=-1)  # the clock was set back
    assert (first.new_objects > 0, second.new_objects, second.snapshot > first.snapshot) == (True, 0, True)
    assert {path: path.stat().st_mtime_ns for path in before} == before


def test_old_snapshots_go_with_the_objects_that_only_they_name(apiary, tmp_path):
    backed_up(apiary)
    amend(apiary, "A keeper may sell honey.")
    assert backed_up(apiary, days_on=29).snapshots_removed == 0
    newest = backed_up(apiary, days_on=100)
    repository = repository_of(apiary)
    kept = repository.snapshot(newest.snapshot)
    assert (newest.snapshots_removed, repository.snapshot_names()) == (2, [newest.snapshot])
    assert set(repository.location.keys("objects/")) == set(map(object_key, [*kept.files.values(), *kept.archive]))
    assert [copy.snapshot for copy in repository.copies()] == [newest.snapshot] * 3
    restored(apiary, tmp_path / "new")
    assert kept_files(tmp_path / "new") == kept_files(apiary.root)


@pytest.mark.parametrize("file", ["findings.table", "integrity.nosql", "evidence/*"])
def test_a_damaged_customer_fails_alone_and_keeps_its_good_backups(apiary, tmp_path, file):
    first = backed_up(apiary)
    change_profile(apiary, "org1", {"robots": 3})
    damage(*(apiary.customers_folder / "org1").glob(file))
    report = backed_up(apiary, days_on=100)
    assert (list(report.failed), report.customers) == (["org1"], 2)
    assert NAME not in report.failed["org1"]
    assert [copy.snapshot for copy in repository_of(apiary).copies("org1")] == [first.snapshot]
    assert restored(apiary, tmp_path / "new").customers == 3
    assert problems_in(tmp_path / "new") == []


def test_a_folder_removed_by_hand_keeps_its_backups_until_it_is_written_off(apiary, tmp_path):
    backed_up(apiary)
    shutil.rmtree(apiary.customers_folder / "org1")
    sync(apiary)
    lost = backed_up(apiary, days_on=100)
    assert (lost.good, lost.snapshots_removed, len(repository_of(apiary).copies("org1"))) == (False, 0, 1)
    write_off_lost_customers(apiary)
    assert backed_up(apiary, days_on=1).good
    restored(apiary, tmp_path / "new")
    assert customer_ids(apiary) == customer_ids(Home(tmp_path / "new")) == ["org10", "other-org1"]
    assert traces(apiary.root, NAME)
    backed_up(apiary, days_on=132)
    assert traces(apiary.root, NAME) == traces(apiary.root, "org1") == []


@pytest.mark.parametrize("file", ["timeline/bees/changes-*", "../backups/snapshots/*"])
def test_nothing_ages_out_while_shared_data_is_damaged(apiary, file):
    backed_up(apiary, days_on=0 if "timeline" in file else 100)
    (path,) = apiary.data.glob(file)
    path.unlink() if "timeline" in file else damage(path)
    report = backed_up(apiary, days_on=100)
    assert (len(report.problems), len(repository_of(apiary).snapshot_names())) == (1, 2)


def test_an_archive_file_that_the_home_lost_stays_in_the_backups(apiary, tmp_path):
    backed_up(apiary)
    before = kept_files(apiary.root)
    next(apiary.data.glob("archive/*/*")).unlink()
    backed_up(apiary, days_on=100)
    restored(apiary, tmp_path / "new")
    assert kept_files(tmp_path / "new") == before


def test_a_backup_that_is_cut_short_is_no_snapshot(apiary, monkeypatch):
    repository = repository_of(apiary)
    put = repository.location.put

    def put_until_full(key, data):
        if key.startswith("objects/"):
            raise LocationError("the disk is full")
        put(key, data)

    monkeypatch.setattr(repository.location, "put", put_until_full)
    with pytest.raises(LocationError):
        back_up(apiary, repository, CopyInspection)
    assert repository.snapshot_names() == []
    backed_up(apiary, days_on=100)
    assert len(repository.copies()) == 3


@pytest.mark.parametrize(
    ("place", "cause"),
    [(".", "own files"), ("customers/x", "own files"), ("https://a/b", "s3://"), ("../theirs", "another workspace")],
)
def test_a_wrong_location_is_refused(home, tmp_path, place, cause):
    other = Home(tmp_path / "other").ensure()
    other.settings_path.write_text('backup_to = "../theirs"')
    backed_up(other)
    home.settings_path.write_text(f'backup_to = "{place}"')
    with pytest.raises(InputError, match=cause):
        backed_up(home)


def test_every_snapshot_taken_during_syncs_is_consistent(apiary, tmp_path):
    done = threading.Event()

    def keep_amending():
        try:
            for days in range(4):
                change_profile(apiary, "org10", {"robots": days + 5})
                amend(apiary, f"A keeper must register each hive within {days} days.")
        finally:
            done.set()

    names = []
    with ThreadPoolExecutor(1) as pool:
        amending = pool.submit(keep_amending)
        while not done.wait(0.15):
            report = backed_up(apiary)
            assert (report.failed, report.problems) == ({}, [])
            names.append(report.snapshot)
        amending.result()
    for name in names[:: len(names) // 6 + 1]:
        assert restored(apiary, tmp_path / name, name).problems == []
        copy = Home.open(tmp_path / name)
        assert b'"restore"' not in copy.decisions_path.read_bytes()  # the log and the folders are of one moment
        copy.staged_versions.move_to_ledger(copy.ledger)
        work(copy)
        history = copy.ledger.read().history("bees")
        assert (history.status, problems_in(copy.root)) == ("ingested", [])
        assert read_manifest(copy.timeline_folder / "bees").version == max(history.versions)
