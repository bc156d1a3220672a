"""Reading a customer takes no lock, writes nothing, and sees each write whole or not at all."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from docuclear.api import alerts, backups, customer_changes, customers, erasure, findings, proof, questionnaire, rules
from docuclear.base.errors import StoreError
from docuclear.customers.layout import FILES, JOURNAL, UnknownCustomerError
from docuclear.customers.profiles import change_profile
from docuclear.customers.store import open_store
from docuclear.home.folder import Home
from docuclear_dagster.orchestrator import DagsterOrchestrator
from tests.api.released import edit, released_home

HOLD_LOCKS = """
import contextlib, sys
from docuclear.home.folder import Home
with contextlib.ExitStack() as held:
    for name in "customers ledger graph decisions alerts backup report home signing-key timeline/bees".split():
        held.enter_context(Home(sys.argv[1]).lock(name))
    print("held", flush=True)
    sys.stdin.read()
"""
WRITE = """
import sys
from docuclear.customers.profiles import change_profile
from docuclear.home.folder import Home
for hives in range(4, 34):
    change_profile(Home(sys.argv[1]), "apiary", {"hives": hives})
"""


@pytest.fixture
def home(tmp_path):
    return released_home(tmp_path)


def read_everything(root):
    home = Home.open(root)
    return [
        customers.list_customers(home),
        customers.read_profile(home, "apiary"),
        questionnaire.read_questionnaire(home, "apiary").questions(),
        findings.list_findings(home, "apiary"),
        findings.list_findings(home, "apiary", on="2091-01-01"),
        customer_changes.list_changes(home, "apiary"),
        proof.explain_finding(home, "apiary", "register"),
        proof.verify_folders(home),
        alerts.list_routes(home),
        alerts.list_customer_routes(home, "apiary"),
        rules.list_flagged_rules(home, regime="BEES"),
    ]


def hives(home):
    """What a reader sees, which must verify."""
    assert proof.verify_folders(home).problems == []
    return customers.read_profile(home, "apiary").facts["hives"]


def set_hives(home, number):
    customers.change_profile(home, "apiary", {"hives": number}, actor="ann")


def restore(home):
    backups.restore_customer(home, "apiary", DagsterOrchestrator(), at="2999-01-01", actor="ann")


def copies_at_each_step(home, monkeypatch, work):
    """The home as a kill would leave it at each flush, rename and removal."""
    copies = []

    def copying(step):
        def run(*arguments, **options):
            target = home.root.with_name(f"step-{len(copies)}")
            ignored = shutil.ignore_patterns("backups", "report", "archive", "timeline")
            copies.append(Home(shutil.copytree(home.root, target, ignore=ignored)))
            return step(*arguments, **options)

        return run

    with monkeypatch.context() as patched:
        for name in ("fsync", "rename", "unlink"):
            patched.setattr(os, name, copying(getattr(os, name)))
        work()
    return copies


def file_times(root):
    return {path: path.stat().st_mtime_ns for path in root.rglob("*")}


def test_readers_write_nothing_and_create_no_lock(home):
    before = file_times(home.root)
    read_everything(home.root)
    assert file_times(home.root) == before


@pytest.mark.slow
def test_readers_answer_while_another_process_holds_every_lock(home, tmp_path):
    expected = read_everything(home.root)
    bundle = proof.export_bundle(home, "apiary", out=tmp_path, actor="ann")
    os.utime(home.ledger.path)  # so that it is read again
    command = [sys.executable, "-c", HOLD_LOCKS, home.root]
    with ThreadPoolExecutor() as pool, subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as held:
        assert held.stdout.readline() == b"held\n"
        assert pool.submit(read_everything, home.root).result(timeout=60) == expected
        assert pool.submit(proof.export_bundle, home, "apiary", out=tmp_path, actor="ann").result(timeout=60) == bundle


@pytest.mark.parametrize("work", [lambda home: set_hives(home, 3), restore], ids=["write", "restore"])
def test_each_step_shows_the_old_state_or_the_new(home, monkeypatch, work):
    set_hives(home, 9)
    steps = copies_at_each_step(home, monkeypatch, lambda: work(home))
    before = [file_times(step.root) for step in steps]
    seen = list(map(hives, steps))
    assert seen == sorted(seen, reverse=True)
    assert set(seen) == {9, 3}
    assert [file_times(step.root) for step in steps] == before
    for step, number in zip(steps, seen, strict=True):
        with open_store(step) as store:
            store.recover_all()
        assert not (step.customers_folder / "apiary" / JOURNAL).exists()
        assert hives(step) == number


@pytest.mark.parametrize("padding", [b"", b"\0\0\0"])
def test_half_appended_files_read_as_the_committed_write(home, monkeypatch, padding):
    sizes = {name: (home.customers_folder / "apiary" / name).stat().st_size for name in FILES}
    step = copies_at_each_step(home, monkeypatch, lambda: set_hives(home, 9))[-1]
    for name in ("profile.nosql", "snapshots.nosql", "integrity.nosql"):
        path = step.customers_folder / "apiary" / name
        path.write_bytes(path.read_bytes()[: sizes[name] + 20] + padding)
    assert hives(step) == 9


def test_each_step_of_an_erasure_shows_a_whole_customer_or_none(home, monkeypatch):
    steps = copies_at_each_step(
        home, monkeypatch, lambda: erasure.erase_customer(home, "apiary", DagsterOrchestrator(), actor="ann")
    )
    assert hives(steps[0]) == 3
    for step in steps[1:]:
        assert proof.verify_folders(step).ok
        with pytest.raises(UnknownCustomerError):
            customers.read_profile(step, "apiary")


def with_write_before_read(monkeypatch, number, write, read):
    """Runs `write` just before the reader opens its nth customer's file. Gives whether it did, and what was read."""
    reads, read_bytes, ran = count(), Path.read_bytes, []

    def interrupted(path):
        if "apiary" in path.parts and not ran and next(reads) == number:
            ran.append(True)
            write()
        return read_bytes(path)

    with monkeypatch.context() as patched:
        patched.setattr(Path, "read_bytes", interrupted)
        found = read()
    return bool(ran), found


def test_a_write_that_lands_anywhere_inside_a_read_is_not_taken_for_tampering(home, monkeypatch):
    for number in count():
        interrupted, found = with_write_before_read(
            monkeypatch,
            number,
            lambda number=number: change_profile(home, "apiary", {"hives": 10 + number}),
            lambda: proof.verify_folders(home),
        )
        assert found.problems == []
        if not interrupted:
            break
    assert number > len(FILES)


@pytest.mark.parametrize("number", [0, 5, len(FILES) + 1])
def test_an_erasure_inside_a_read_is_not_taken_for_tampering(home, monkeypatch, number):
    def erase():
        erasure.erase_customer(home, "apiary", DagsterOrchestrator(), actor="ann")

    interrupted, found = with_write_before_read(monkeypatch, number, erase, lambda: proof.verify_folders(home))
    assert interrupted
    assert found.problems == []


@pytest.mark.slow
def test_readers_racing_a_writing_process_see_whole_states_in_order(home):
    seen = [hives(home)]
    with subprocess.Popen([sys.executable, "-c", WRITE, home.root]) as writer:
        while writer.poll() is None:
            seen.append(hives(home))
    assert (writer.returncode, hives(home)) == (0, 33)
    assert seen == sorted(seen)


@pytest.mark.parametrize("work", [lambda home: set_hives(home, 5), restore], ids=["write", "restore"])
def test_a_journal_hides_no_edit(home, monkeypatch, work):
    set_hives(home, 9)
    for step in copies_at_each_step(home, monkeypatch, lambda: work(home)):
        if (path := step.customers_folder / "apiary" / "profile.nosql").exists():
            edit(path, b"Example Apiary", b"Another Apiary")
            assert proof.verify_folders(step).problems[0].startswith("customers/apiary/profile.nosql ")
            with pytest.raises(StoreError, match=r"profile\.nosql"):
                customers.read_profile(step, "apiary")


def test_a_restores_journal_that_the_log_does_not_name_hides_no_edit(home, monkeypatch):
    edit(home.customers_folder / "apiary" / "findings.table", b"|gap|", b"|met|")
    steps = copies_at_each_step(home, monkeypatch, lambda: restore(home))
    journalled = next(step for step in steps if (step.customers_folder / "apiary" / JOURNAL).exists())
    assert "findings.table was edited" in proof.verify_folders(journalled).problems[0]
    assert proof.verify_folders(home).ok
