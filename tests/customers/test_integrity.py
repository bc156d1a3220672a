import os
import shutil
from itertools import count

import pytest

from docuclear.customers.findings import latest_assessment
from docuclear.customers.layout import FILES, JOURNAL, customer_ids, folder_of
from docuclear.customers.profiles import add_customer, attach_evidence, change_profile
from docuclear.customers.report_stamp import reported_run
from docuclear.customers.store import read_folder
from docuclear.customers.verification import verify_customers
from docuclear.home.folder import Home
from docuclear.operations.pipeline.backlog import customers_behind
from docuclear.operations.pipeline.customers import update_customers
from tests.driving import Command, sync
from tests.publisher import act


def tamperings(content):
    lines = content.splitlines(keepends=True)
    yield from (b"", content[:-1], content + b"\n", content + lines[-1], content.replace(b"\n", b"\r\n"))
    for at, line in enumerate(lines):
        before, after = b"".join(lines[:at]), b"".join(lines[at + 1 :])
        yield before + after
        yield before + line + line + after
        yield before + b"-" + line[1:] + after
        yield before + line[:-3] + bytes([line[-3] ^ 1]) + line[-2:] + after
        if after and lines[at + 1] != line:
            yield before + lines[at + 1] + line + b"".join(lines[at + 2 :])


def test_any_edit_to_any_line_is_named_by_its_file(assessed, publisher):
    change_profile(assessed, "apiary", {"labelled": True})
    publisher.serve("act", act({"2": "A keeper must register each hive within 10 days."}))
    sync(assessed)
    for name in FILES:
        path = folder_of(assessed, "apiary") / name
        content = path.read_bytes()
        for tampered in tamperings(content):
            path.write_bytes(tampered)
            (problem,) = verify_customers(assessed, ["apiary"])
            assert problem.startswith(f"customers/apiary/{name} ")
        path.unlink()
        assert verify_customers(assessed, ["apiary"]) == [f"customers/apiary/{name} is missing."]
        path.write_bytes(content)
    assert verify_customers(assessed, ["apiary"]) == []


def test_a_folder_put_back_to_an_earlier_state_has_a_shortened_chain(assessed, tmp_path):
    folder = folder_of(assessed, "apiary")
    shutil.copytree(folder, tmp_path / "earlier")
    change_profile(assessed, "apiary", {"registered": True})
    shutil.copytree(tmp_path / "earlier", folder, dirs_exist_ok=True)
    assert "integrity.nosql was shortened" in Command(assessed.root)("customer", "verify", "apiary", status=1).stderr


def test_an_anchor_cannot_be_taken_out_of_the_middle_of_the_log(assessed):
    change_profile(assessed, "apiary", {"registered": True})
    lines = assessed.decisions_path.read_bytes().splitlines(keepends=True)
    assessed.decisions_path.write_bytes(b"".join(lines[:-2] + lines[-1:]))
    assert verify_customers(assessed, ["apiary"])[0].startswith("data/decisions.nosql")


def test_a_copied_folder_is_not_another_customer(assessed):
    shutil.copytree(folder_of(assessed, "apiary"), folder_of(assessed, "twin"))
    assert customers_behind(assessed) == ["twin"]
    assert "another customer's" in update_customers(assessed, ["twin"])[0].error
    assert verify_customers(assessed, ["apiary"]) == []


def test_a_later_run_does_not_make_an_edit_verify(assessed, publisher):
    path = folder_of(assessed, "apiary") / "findings.table"
    path.write_bytes(path.read_bytes().replace(b"|gap|", b"|met|"))
    publisher.serve("act", act({"4": "This Act extends to Wales."}))
    assert "findings.table was edited" in Command(assessed.root)("sync", status=1).stderr
    assert "findings.table" in verify_customers(assessed, ["apiary"])[0]


def test_edited_evidence_is_named(assessed, tmp_path):
    (tmp_path / "form.txt").write_text("registered")
    attach_evidence(assessed, "apiary", "register", [tmp_path / "form.txt"], None)
    next(folder_of(assessed, "apiary").glob("evidence/*")).write_text("forged")
    assert verify_customers(assessed, ["apiary"])[0].endswith("received as form.txt, was edited.")


class SimulatedCrashError(BaseException):
    pass


def crashes_at_flush(monkeypatch, step, work):
    """Whether the work reached that flush to disk, and was stopped there."""
    flushes = count()

    def flush(_):
        if next(flushes) == step:
            raise SimulatedCrashError

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", flush)
        try:
            work()
        except SimulatedCrashError:
            return True
    return False


@pytest.mark.parametrize("torn", [False, True])
def test_a_crash_at_any_step_of_a_run_is_recovered(assessed, tmp_path, monkeypatch, torn):
    change_profile(assessed, "apiary", {"registered": True})
    sizes = {name: (folder_of(assessed, "apiary") / name).stat().st_size for name in FILES}
    for step in count():
        home = Home(shutil.copytree(assessed.root, tmp_path / str(step)))
        if not crashes_at_flush(monkeypatch, step, lambda home=home: update_customers(home, ["apiary"])):
            break
        for name, size in sizes.items() if torn and (folder_of(home, "apiary") / JOURNAL).exists() else ():
            path = folder_of(home, "apiary") / name
            os.truncate(path, (size + path.stat().st_size) // 2)
        assert customers_behind(home) == ["apiary"] or reported_run(folder_of(home, "apiary")) == 2
        assert verify_customers(home, ["apiary"]) == []
        sync(home)
        assert latest_assessment(read_folder(home, "apiary")).run == reported_run(folder_of(home, "apiary")) == 2
        assert not (folder_of(home, "apiary") / JOURNAL).exists()
    assert step > 5


def test_a_crash_while_adding_leaves_a_whole_customer_or_none(assessed, monkeypatch):
    for step in count():
        if not crashes_at_flush(monkeypatch, step, lambda step=step: add_customer(assessed, f"new-{step}", ["BEES"])):
            break
    sync(assessed)
    assert verify_customers(assessed, customer_ids(assessed)) == []
    assert "new-0" not in customer_ids(assessed)
    assert add_customer(assessed, "new-0", ["BEES"]).number == 1


def test_a_crash_does_not_hide_an_edit(assessed, monkeypatch):
    assert crashes_at_flush(monkeypatch, 4, lambda: change_profile(assessed, "apiary", {"hives": 9}))
    path = folder_of(assessed, "apiary") / "profile.nosql"
    path.write_bytes(path.read_bytes().replace(b'"hives":9', b'"hives":0'))
    assert "profile.nosql" in verify_customers(assessed, ["apiary"])[0]
