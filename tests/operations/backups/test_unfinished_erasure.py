import os
import shutil
from itertools import count

import pytest

from docuclear.customers.erasure import log_erasure, own_chain_id, read_marker, unfinished_erasures
from docuclear.customers.layout import customer_ids
from docuclear.customers.profiles import add_customer
from docuclear.home.folder import Home
from docuclear.operations.backups.erasure import erase_customer
from docuclear.operations.doctor.examination import examine
from docuclear.operations.doctor.lost_customers import expected_chains
from docuclear_app.cli.unfinished import finish_erasures
from docuclear_dagster.resources.backups import open_repository
from tests.driving import Command
from tests.operations.backups.helpers import NAME, backed_up, problems_in, repository_of, traces


class Killed(BaseException):
    pass


def killed_after_the_rename(home):
    """As the first release left it."""
    log_erasure(home, {own_chain_id(folder := home.customers_folder / "org1")})
    folder.rename(home.customers_folder / ".erasing-org1")


def erase_until(home, last_step, monkeypatch):
    """Whether it got to the end. Once it is killed, it changes nothing more."""
    steps = count()

    def dying(real):
        def step(*arguments, **options):
            if next(steps) >= last_step:
                raise Killed
            return real(*arguments, **options)

        return step

    with monkeypatch.context() as patch:
        for name in ("rename", "replace", "unlink", "rmdir", "fsync"):
            patch.setattr(os, name, dying(getattr(os, name)))
        try:
            return bool(erase_customer(home, "org1", open_repository))
        except Killed:
            return False


def test_an_erasure_that_is_killed_at_any_step_is_finished(apiary, tmp_path, monkeypatch):
    backed_up(apiary)
    for last_step in count(1):
        home = Home(shutil.copytree(apiary.root, tmp_path / str(last_step)))
        if erase_until(home, last_step, monkeypatch):
            break
        finish_erasures(home, at_once=False)
        assert (traces(home.root, "org1"), traces(home.root, NAME), problems_in(home.root)) == ([], [], [])
        assert len(expected_chains(home)) == 2
    assert last_step > 15


@pytest.mark.parametrize("command", [["status"], ["doctor", "--check"], ["customer", "erase", "org1", "--yes"]])
def test_any_command_finishes_it(apiary, command):
    backed_up(apiary)
    killed_after_the_rename(apiary)
    assert "unfinished erasure of org1" in examine(apiary, repair=False)[0].problem
    Command(apiary.root).json(*command)
    assert traces(apiary.root, "org1") == traces(apiary.root, NAME) == []


def test_a_later_customer_with_the_same_id_is_spared(apiary):
    backed_up(apiary)
    killed_after_the_rename(apiary)
    add_customer(apiary, "org1", ["BEES"])
    newest = backed_up(apiary).snapshot
    Command(apiary.root)("status")
    assert (traces(apiary.root, NAME), unfinished_erasures(apiary), problems_in(apiary.root)) == ([], [], [])
    assert "org1" in customer_ids(apiary)
    assert [copy.snapshot for copy in repository_of(apiary).copies("org1")] == [newest]


@pytest.mark.parametrize("new_folder_is_lost", [False, True])
def test_what_is_out_of_reach_is_reported_until_it_is_finished(apiary, tmp_path, new_folder_is_lost):
    apiary.settings_path.write_text(f'backup_to = "{tmp_path / "disk"}"')
    backed_up(apiary)
    apiary.settings_path.write_text("")
    (tmp_path / "disk").rename(tmp_path / "unplugged")
    shutil.rmtree(apiary.customers_folder / "org1")  # so that only its copies can tell its chain
    run = Command(apiary.root)
    assert "docuclear doctor" in run("customer", "erase", "org1", "--yes", status=1).stderr
    tried_at = read_marker(apiary, "org1").tried_at
    run("customer", "list")
    assert read_marker(apiary, "org1").tried_at == tried_at
    assert "Is it mounted?" in run("doctor", status=1).stdout

    add_customer(apiary, "org1", ["BEES"])
    backed_up(apiary)
    if new_folder_is_lost:
        shutil.rmtree(apiary.customers_folder / "org1")
    (tmp_path / "unplugged").rename(tmp_path / "disk")
    finish_erasures(apiary, at_once=True)
    assert (traces(tmp_path / "disk", "org1"), unfinished_erasures(apiary)) == ([], [])
    assert len(repository_of(apiary).copies("org1")) == 1
