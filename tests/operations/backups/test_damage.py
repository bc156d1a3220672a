"""Damage to a home, or to its backups, must not cost the last good copy or come back unseen."""

import gzip
import json
import shutil

import pytest

from docuclear.customers.layout import customer_ids
from docuclear.customers.profiles import change_profile
from docuclear.home.folder import Home
from docuclear.operations.backups.repository import object_key, snapshot_key, unzipped
from docuclear.operations.doctor.examination import examine
from docuclear.operations.pipeline.failures import record_outcome
from docuclear.sources.trackers.registry import FieldTrackers
from tests.driving import Command, check
from tests.operations.backups.helpers import amend, backed_up, damage, kept_files, repository_of, restored, traces
from tests.publisher import act


def halve(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def drop_last_line(path):
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))


def empty(path):
    path.write_bytes(b"")


def lose(path):
    shutil.rmtree(path) if path.is_dir() else path.unlink()


def faults(root):
    return [(fault.file, fault.problem) for fault in examine(Home(root), repair=False)]


def forget_recorded_damage(home):
    """Leaves the manifests as the first release wrote them."""
    repository = repository_of(home)
    for key in map(snapshot_key, repository.snapshot_names()):
        manifest = json.loads(unzipped(repository.location.get(key)))
        del manifest["damage"]
        repository.location.put(key, gzip.compress(json.dumps(manifest).encode()))


@pytest.fixture(params=["folder", "bucket"])
def anywhere(request, apiary):
    if request.param == "bucket":
        apiary.settings_path.write_text(f'backup_to = "s3://{request.getfixturevalue("bucket")}"')
    return apiary


DAMAGE = [
    *(("data/sources.table", break_it) for break_it in (halve, drop_last_line, empty)),
    *(("data/decisions.nosql", break_it) for break_it in (halve, drop_last_line, damage, lose)),
    *(("data/timeline/bees/changes-*", break_it) for break_it in (halve, lose)),
    *(("data/timeline/bees/manifest.json", break_it) for break_it in (halve, lose)),
    *(("data/graph/versions/000001.json", break_it) for break_it in (damage, lose)),
    ("data/timeline", lose),
    ("data/graph", lose),
    ("data/graph/CURRENT", empty),
    ("customers/org1", lose),
]


@pytest.mark.parametrize(("file", "break_it"), DAMAGE)
def test_a_snapshot_of_a_damaged_home_displaces_no_good_one(apiary, tmp_path, file, break_it):
    good, before = backed_up(apiary), kept_files(apiary.root)
    break_it(*apiary.root.glob(file))
    bad = backed_up(apiary, days_on=100)
    assert (good.good, bad.good, bool(bad.problems), bad.snapshots_removed) == (True, False, True, 0)
    assert traces(apiary.root / "backups/snapshots", "org1") == [] and ".backup" not in str(bad.problems)
    for target in ("judged", "unjudged"):
        outcome = restored(apiary, tmp_path / target)
        assert (outcome.snapshot, list(outcome.passed_over), outcome.problems) == (good.snapshot, [bad.snapshot], [])
        assert kept_files(tmp_path / target) == before
        forget_recorded_damage(apiary) if target == "judged" else None
    assert restored(apiary, tmp_path / "named", bad.snapshot).problems


def test_the_commands_say_what_is_damaged_and_which_snapshot_is_taken(anywhere, tmp_path):
    good, run = backed_up(anywhere, days_on=-100).snapshot, Command(anywhere.root)
    anywhere.decisions_path.unlink()
    said = run("backup", status=1)
    assert "data/decisions.nosql" in said.stderr and "--customer" not in said.stderr and "damaged" in said.stdout
    assert "--customer" not in run("doctor", "--check", status=1).stdout
    assert "whole home" in run("restore", "--customer", "org1", status=1).stderr
    repository = repository_of(anywhere)
    said = Command(tmp_path / "new")("restore", "--from", repository.name)
    assert f"{good}, the newest good one, with 3 customers" in said.stdout and "decisions.nosql" in said.stderr
    assert faults(tmp_path / "new") == []
    bad = repository.snapshot_names()[-1]
    assert "damaged" in Command(tmp_path / "bad")("restore", "--from", repository.name, "--at", bad, status=1).stdout


@pytest.mark.parametrize(
    "break_it", [lambda data: data[:-9], lambda data: data[:20] + bytes([data[20] ^ 1]) + data[21:]]
)
def test_a_damaged_object_is_sent_again(anywhere, tmp_path, break_it):
    first, repository = backed_up(anywhere).snapshot, repository_of(anywhere)
    snapshot = repository.snapshot(first)
    for key in map(object_key, (snapshot.archive[0], snapshot.files["data/sources.table"])):
        repository.location.put(key, break_it(repository.location.get(key)))
    second = backed_up(anywhere)
    assert (second.good, second.new_objects) == (True, 2)
    assert restored(anywhere, tmp_path / "new", first).problems == []


def test_a_snapshot_with_a_damaged_object_is_passed_over(apiary, tmp_path):
    first, before = backed_up(apiary).snapshot, kept_files(apiary.root)
    amend(apiary, "A keeper may sell honey.")
    newest = repository_of(apiary).snapshot(backed_up(apiary).snapshot)
    damage(apiary.root / "backups" / object_key(newest.files["data/sources.table"]))
    assert (restored(apiary, tmp_path / "new").snapshot, kept_files(tmp_path / "new")) == (first, before)


@pytest.mark.parametrize("break_it", [damage, lose])
@pytest.mark.parametrize("was_backed_up", [True, False])
def test_a_damaged_archive_is_reported_and_spoils_a_snapshot_only_if_no_copy_is_held(apiary, break_it, was_backed_up):
    if was_backed_up:
        backed_up(apiary)
    break_it(path := apiary.archive.path(apiary.ledger.read().history("bees").newest.raw.document.ref))
    report = backed_up(apiary)
    assert (report.good, [path.name in problem for problem in report.problems]) == (was_backed_up, [True])


def test_caches_and_work_that_waits_or_failed_spoil_nothing(apiary, tmp_path):
    (apiary.root / "bees.xml").write_bytes(act({"2": "A keeper may sell honey."}))
    (apiary.root / "wasps.xml").unlink()
    check(apiary)
    change_profile(apiary, "org1", {"robots": 9})
    record_outcome(apiary, "report", "the disk was full")
    for path in apiary.graph_folder.iterdir():
        if path.name not in ("versions", "CURRENT"):
            lose(path)
    (apiary.data / "checks.sqlite").write_bytes(b"rot" * 500)
    report = backed_up(apiary)
    assert (report.good, report.problems, report.failed) == (True, [], {})
    assert (restored(apiary, tmp_path / "new").problems, faults(tmp_path / "new")) == ([], [])


def test_a_customer_that_was_never_backed_up_whole_spoils_the_snapshot(apiary):
    damage(apiary.customers_folder / "org1/findings.table")
    report = backed_up(apiary)
    assert not report.good and "no backup has a good copy" in report.failed["org1"]


def test_a_customer_falls_back_past_a_damaged_copy_and_keeps_the_good_one(apiary, tmp_path):
    first = backed_up(apiary).snapshot
    damage(*apiary.root.glob(f"backups/customers/org1/{backed_up(apiary).snapshot}*.gz"))
    (apiary.customers_folder / "org1/alerts.json").write_text('{"versions": ')
    report = backed_up(apiary, days_on=100)
    assert (report.good, list(report.failed), report.snapshots_removed) == (True, ["org1"], 2)
    assert restored(apiary, tmp_path / "new").older_customers == {"org1": first}
    assert (customer_ids(Home(tmp_path / "new")), faults(tmp_path / "new")) == (customer_ids(apiary), [])


def test_lost_settings_spoil_a_snapshot(apiary):
    apiary.settings_path.write_text("backup_days_kept = 400")
    backed_up(apiary)
    apiary.settings_path.unlink()
    report = backed_up(apiary, days_on=100)
    assert (report.good, report.snapshots_removed) == (False, 0)


@pytest.mark.parametrize("file", ["rules/robots.yaml", "trackers/fees.yaml"])
def test_a_pack_or_a_tracker_that_is_cut_short_ages_out_no_copy_of_it(apiary, tmp_path, file):
    apiary.trackers_folder.mkdir()
    (apiary.trackers_folder / "fees.yaml").write_text("url: fees.json\nregime: BEES\nfields:\n  fee: $.fee\n")
    FieldTrackers(apiary).register()
    first, whole = backed_up(apiary), (apiary.root / file).read_bytes()
    halve(apiary.root / file)
    cut = backed_up(apiary, days_on=100)
    assert (first.problems, cut.good, cut.snapshots_removed) == ([], True, 0)
    assert cut.problems[0].startswith(file)
    restored(apiary, tmp_path / "earlier", first.snapshot)
    assert (tmp_path / "earlier" / file).read_bytes() == whole

    (apiary.root / file).write_bytes(whole)
    assert backed_up(apiary, days_on=101).snapshots_removed == 1


def test_a_damaged_folder_with_no_good_copy_is_not_said_to_be_gone(apiary):
    halve(apiary.root / "customers/org1/findings.table")
    report = backed_up(apiary)
    assert (report.good, list(report.failed)) == (False, ["org1"])
    assert "no intact folder for 1 of the customers" in report.problems[0]
