"""The build that `sync` makes looks only at what moved, and must still give what a fresh one does."""

import re
import shutil
from datetime import UTC, datetime

import pytest

from docuclear.home.folder import Home
from docuclear.publishing.site import build, overview
from docuclear.publishing.site.build import build_site
from docuclear.publishing.site.folder import RECORD
from docuclear.publishing.site.inputs import state_to_report
from docuclear.sources.management.lifecycle import set_state
from tests.driving import check, snapshot, sync, watch
from tests.publishing.site.pages import opened, texts, within


@pytest.fixture
def amend(home, monkeypatch):
    monkeypatch.setattr(overview, "_AMENDMENTS_A_PAGE", 2)
    monkeypatch.setattr(overview, "_SOURCES_A_PAGE", 2)
    monkeypatch.setattr(build, "now", lambda: datetime(2100, 1, 1, tzinfo=UTC))

    def amended(days, *source_ids):
        for source_id in source_ids:
            (path := home.root / f"{source_id}.xml").write_bytes(within(days))
            if source_id not in home.ledger.read().sources:
                watch(home, path.name, source_id)
        sync(home)

    return amended


def pages(folder):
    files = {str(path.relative_to(folder)): content for path, content in snapshot(folder).items()}
    return {name: re.sub(rb'checked">[^<]*', b"", content) for name, content in files.items() if name != RECORD}


def test_each_update_equals_a_fresh_build(home, amend, tmp_path):
    steps = [
        lambda: amend(30, "a", "b", "c", "d", "e"),
        lambda: amend(20, "a", "c", "e"),
        lambda: amend(10, "e"),
        lambda: amend(30, "e", "aa"),
        lambda: ((home.root / "d.xml").unlink(), check(home)),
        lambda: set_state(home, ["c"], "paused"),
        lambda: shutil.rmtree(home.root / "report/sources/a"),
        lambda: ((home.root / "b.xml").write_bytes(within(5)), check(home)),
        lambda: amend(30, "d"),
    ]
    for number, step in enumerate(steps):
        step()
        build_site(Home(home.root), thorough=False)
        build_site(Home(home.root), tmp_path / f"fresh-{number}")
        assert pages(home.root / "report") == pages(tmp_path / f"fresh-{number}"), number
        assert state_to_report(Home(home.root)) is None
    assert [len(texts(opened(home, name), ".amendments > li")) for name in ("changes-2.html", "changes-3.html")] == [
        2,
        2,
    ]


def test_an_update_opens_nothing_of_a_source_that_has_not_moved(home, amend):
    amend(30, "a", "b", "c")
    amend(20, "c")
    build_site(home)
    amend(10, "a")
    (home.timeline_folder / "c" / "manifest.json").write_text("rot")
    listed = (home.root / "report/sources-2.html").stat().st_mtime_ns
    built = build_site(home, thorough=False)
    assert (built.amendments, built.problems) == (2, {})
    assert (home.root / "report/sources-2.html").stat().st_mtime_ns == listed
    assert list(build_site(home).problems) == ["c"]


def test_no_folder_of_this_machine_and_no_token_is_published(home, publisher, tmp_path):
    (outside := tmp_path / "private papers").mkdir()
    for name in ("kept", "lost"):
        (outside / f"{name}.xml").write_bytes(within(30))
        watch(home, outside / f"{name}.xml", name)
    watch(home, publisher.serve("act", within(30)).replace("/act", "/none?token=zq81secret99"), "web")
    with home.ledger.path.open("a") as ledger:
        ledger.write("+|bad|X|guidance|ftp://127.0.0.1/a?token=zq81secret99||pending|||\n")
    check(home)
    (outside / "kept.xml").write_bytes(within(10))
    (outside / "lost.xml").unlink()
    sync(home)
    next((home.timeline_folder / "kept").glob("changes-*")).unlink()
    assert list(build_site(home).problems) == ["kept"]
    site = b"".join(snapshot(home.root / "report").values()).decode()
    assert "lost.xml" in site
    assert [text for text in (tmp_path.name, "private papers", "a home", "zq81secret99") if text in site] == []
