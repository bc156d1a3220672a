"""Every home that a release has written opens whole, gives the same answers, and goes on working."""

import json
import shutil
from pathlib import Path

import pytest

from docuclear.home import FORMAT_VERSION
from tests.driving import Command, snapshot
from tests.publisher import act


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def released(request, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name(f"format-{request.param}.zip"), tmp_path / "home")
    return tmp_path / "home"


def narrowed(given, expected):
    """A later release may add keys."""
    if isinstance(given, dict) and isinstance(expected, dict):
        return {name: narrowed(given[name], expected[name]) for name in expected if name in given}
    if isinstance(given, list) and isinstance(expected, list) and len(given) == len(expected):
        return list(map(narrowed, given, expected))
    return given


def test_it_answers_as_it_did_and_goes_on(released):
    docuclear, answers = Command(released), json.loads((released / "answers.json").read_bytes())
    for question, expected in answers.items():
        assert narrowed(docuclear.json(*question.split()), expected) == expected, question
    docuclear("customer", "verify", "--bundle", *released.glob("customers/apiary/exports/*"))

    (released / "act.xml").write_bytes(act({"2": "A keeper must register each hive within 5 days."}))
    assert docuclear.json("sync") == {"checked": 3, "unchanged": 2, "changed": 1, "new": 0, "failed": 0}
    *earlier, latest = docuclear.json("timeline")
    assert narrowed(earlier, answers["timeline"]) == answers["timeline"]
    assert docuclear.json("customer", "changes", "apiary")[-1]["id"] == latest["id"]
    docuclear("customer", "verify")
    docuclear("doctor")


def test_its_backup_restores(released, tmp_path):
    docuclear, answers = Command(tmp_path / "restored"), json.loads((released / "answers.json").read_bytes())
    docuclear("restore", "--from", released / "backups")
    for question in ("timeline", "customer findings apiary"):
        assert narrowed(docuclear.json(*question.split()), answers[question]) == answers[question]


def test_a_newer_format_is_refused_and_left_alone(home):
    marker = home.data / "home.json"
    marker.write_text(json.dumps({"format_version": FORMAT_VERSION + 1, "all": "else may differ"}))
    before = snapshot(home.root)
    assert "newer than this release reads: upgrade DocuClear" in Command(home.root)("sync", status=2).stderr
    assert snapshot(home.root) == before
