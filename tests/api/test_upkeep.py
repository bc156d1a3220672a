import shutil

import pytest

from docuclear.api import backups, customers, doctor, erasure, proof
from docuclear.base.errors import InputError
from docuclear.customers import erasure as folders
from docuclear.home.decisions import decisions_of
from docuclear.home.folder import Home
from docuclear_dagster.orchestrator import DagsterOrchestrator
from tests.api.released import edit, released_home

DAGSTER = DagsterOrchestrator()


@pytest.fixture
def home(tmp_path):
    return released_home(tmp_path)


def last_actor(home, kind):
    assert "apiary" not in home.decisions_path.read_text()
    return decisions_of(home, kind)[-1]["actor"]


@pytest.mark.pipeline
def test_a_backup_restores_to_a_home_that_logs_who_restored_it(home, tmp_path):
    customers.change_profile(home, "apiary", {"hives": 7}, actor="ann")
    done = backups.back_up(home, DAGSTER, actor="ann")
    assert (done.good, done.customers, done.problems) == (True, 1, [])
    restored = backups.restore_home(new := Home(tmp_path / "new"), DAGSTER, location=done.location, actor="bob")
    assert (restored.snapshot, restored.warnings, restored.has_signing_key) == (done.snapshot, [], False)
    assert customers.read_profile(new, "apiary").facts["hives"] == 7
    assert last_actor(new, "restore") == "bob"
    assert proof.verify_folders(new).ok


def test_restoring_a_customer_keeps_the_edited_file_and_logs_the_actor(home):
    edit(home.customers_folder / "apiary" / "findings.table", b"|gap|", b"|met|")
    restored = backups.restore_customer(home, "apiary", DAGSTER, actor="ann")
    assert [path.name for path in (home.root / restored.set_aside).iterdir()] == ["findings.table"]
    assert last_actor(home, "anchors") == "ann"
    assert proof.verify_folders(home).ok


def test_a_repair_and_a_write_off_are_logged_and_a_check_is_not(home):
    next(home.timeline_folder.glob("bees/state-*")).unlink()
    shutil.rmtree(home.customers_folder / "apiary")
    log = home.decisions_path.read_bytes()
    assert doctor.examine_home(home, DAGSTER, repair=False, actor="ann").unrepaired >= 2
    assert home.decisions_path.read_bytes() == log
    with pytest.raises(InputError, match="cannot go with --check"):
        doctor.examine_home(home, DAGSTER, repair=False, write_off=True, actor="ann")
    report = doctor.examine_home(home, DAGSTER, write_off=True, actor="bob")
    assert (report.unrepaired, report.written_off) == (0, 1)
    assert last_actor(home, "repair") == last_actor(home, "write_off") == "bob"


def test_an_erasure_logs_its_actor(home):
    assert erasure.plan_erasure(home, "apiary").backup_locations == ["backups"]
    erased = erasure.erase_customer(home, "apiary", DAGSTER, actor="ann")
    assert (erased.folder, erased.backups, erased.problems) == (True, 1, [])
    assert last_actor(home, "erasure") == "ann"
    with pytest.raises(InputError, match="erased already"):
        erasure.erase_customer(home, "apiary", DAGSTER, actor="ann")


def test_a_killed_erasure_waits_for_no_lock_and_is_finished_in_the_name_of_who_began_it(home, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(folders, "log_erasure", killed)
        with pytest.raises(KeyboardInterrupt):
            erasure.erase_customer(home, "apiary", DAGSTER, actor="ann")
    with home.lock("customers"):
        assert erasure.finish_erasures(home, DAGSTER, actor="bob").org_ids == []
    assert erasure.finish_erasures(home, DAGSTER, actor="bob") == erasure.ResumedErasures(["apiary"], [])
    assert last_actor(home, "erasure") == "ann"
    assert not list(home.root.rglob("*apiary*/*")) + list(home.customers_folder.iterdir())
