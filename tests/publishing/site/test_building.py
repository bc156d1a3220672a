import json
import os
import shutil
from datetime import UTC, date, datetime
from typing import get_args

import pytest

from docuclear.base.errors import InputError
from docuclear.customers.profiles import add_customer
from docuclear.home.folder import Home
from docuclear.publishing.site.build import build_site
from docuclear.publishing.site.chart import chart_of
from docuclear.publishing.site.folder import RECORD, File, SiteFolder
from docuclear.publishing.site.inputs import state_to_report
from docuclear.publishing.site.pages import HEALTH
from docuclear.publishing.site.summaries import AmendmentSummary, Unit
from docuclear.sources.management.status import Health
from tests.driving import Command, snapshot, sync, watch
from tests.publishing.site.pages import broken_links, opened, publish, record, texts, within, words


def inodes(folder):
    return {str(path.relative_to(folder)): path.stat().st_ino for path in folder.rglob("*") if path.is_file()}


def test_an_empty_home_says_how_to_begin(home):
    assert (build_site(home).sources, broken_links(home.root / "report")) == (0, [])
    assert "docuclear add" in words(opened(home, "index.html"))


def test_sources_that_fail_or_have_no_version_are_shown(home):
    publish(home, within(30))
    (home.root / "bees.source").unlink()
    record(home)
    watch(home, "wasps.xml", "wasps")
    with home.ledger.path.open("a") as ledger:
        ledger.write("+|../<b>|X|guidance|x||pending|||\n")
    build_site(home)
    assert texts(opened(home, "index.html"), ".health li") == ["2 × Failing", "1 ○ New"]
    failing = words(opened(home, "sources/bees/index.html"))
    assert "a change may have been missed" in failing
    assert "within 30 days" in failing
    assert "No version has been recorded yet" in words(opened(home, "sources/wasps/index.html"))
    assert sorted(path.name for path in (home.root / "report/sources").iterdir()) == ["bees", "wasps"]
    assert broken_links(home.root / "report") == []


def test_every_health_has_words():
    assert set(get_args(Health)) <= set(HEALTH)


def test_no_customer_enters_the_site(home):
    add_customer(home, "zq-apiary", ["BEES"], {"name": "Quillfeather Honey"})
    publish(home, within(30), within(10))
    sync(home)
    build_site(home)
    site = repr(snapshot(home.root / "report"))
    assert "within" in site
    assert "zq-apiary" not in site
    assert "Quillfeather" not in site


def test_a_rebuild_writes_only_what_moved_and_equals_a_fresh_build(home, tmp_path):
    publish(home, within(30), within(20), within(15))
    publish(home, within(30), within(10), source_id="wasps")
    build_site(home)
    sources = home.root / "report/sources"
    shutil.copytree(sources, tmp_path / "held", copy_function=os.link)
    before = inodes(sources)  # the links keep these numbers from being used again
    publish(home, within(5))
    (sources / "wasps/v2.html").write_text("cut short")
    build_site(home)
    moved = {name for name, inode in inodes(sources).items() if before.get(name) != inode and ".html" in name}
    assert moved == {"bees/index.html", "bees/v3.html", "bees/v4.html", "wasps/v2.html"}
    build_site(home, tmp_path / "fresh")
    assert sorted(snapshot(sources).values()) == sorted(snapshot(tmp_path / "fresh/sources").values())


def test_stale_pages_go_and_other_files_stay(home, tmp_path):
    out = tmp_path / "out"
    publish(home, within(30), within(10))
    publish(home, within(30), source_id="wasps")
    (home.root / "feeds").mkdir()
    (home.root / "feeds/bees #1.xml").write_text("<feed/>")
    build_site(home, out)
    assert (out / "feeds/bees #1.xml").read_text() == "<feed/>"
    assert 'href="feeds/bees%20%231.xml"' in (out / "index.html").read_text(encoding="utf-8")
    mine = [out / "CNAME", out / "sources/bees/notes.html"]
    for path in mine:
        path.write_text("mine")
    assert build_site(Home(tmp_path / "empty").ensure(), out).files_removed == 8
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert sorted(inodes(out / "sources")) == ["bees/notes.html"]
    assert not (out / "feeds").exists()


@pytest.mark.parametrize("name", ["index.html", "site.css", "sources", "sources/bees/v2.html"])
def test_a_file_in_the_way_is_named_and_nothing_is_written(home, tmp_path, name):
    publish(home, within(30), within(10))
    path = tmp_path / "out" / name
    path.parent.mkdir(parents=True)
    path.write_text("mine")
    with pytest.raises(InputError, match=f"{name} is in the way"):
        build_site(home, tmp_path / "out")
    assert snapshot(tmp_path / "out") == {path: b"mine"}


def test_nothing_outside_the_folder_is_reached_through_a_link_or_the_record(home, tmp_path):
    publish(home, within(30))
    out, elsewhere = tmp_path / "out", tmp_path / "elsewhere"
    for folder in (out, elsewhere):
        folder.mkdir()
    (elsewhere / "mine").write_text("mine")
    (out / "sources").symlink_to(elsewhere)
    with pytest.raises(InputError, match="in the way"):
        build_site(home, out)
    (out / RECORD).write_text(json.dumps({"files": {"../elsewhere/mine": ["", 4]}}))
    with pytest.raises(InputError, match="is damaged"):
        build_site(home, out)
    assert list(inodes(elsewhere)) == ["mine"]


@pytest.mark.parametrize("name", [".", "data/timeline/x", "customers/acme", "data/home.json"])
def test_the_homes_own_folders_are_refused(home, name):
    with pytest.raises(InputError, match="the report"):
        build_site(home, home.root / name)


def test_the_files_of_a_killed_build_are_still_its_own(home):
    killed = SiteFolder(home.root / "report")
    for file in killed.claim([File("index.html", "a", lambda: b"old"), File("sources/x/index.html", "a", bytes)]):
        killed.write(file)
    assert build_site(home).files_removed == 1
    assert texts(opened(home, "index.html"), "h1") == ["What changed"]


def test_damage_to_one_source_is_reported_and_spares_the_rest(home):
    publish(home, within(30), within(20))
    publish(home, within(30), within(10), source_id="wasps")
    (changes,) = (home.timeline_folder / "bees").glob("changes-*")
    intact = changes.read_bytes()
    changes.write_bytes(b"rot")
    done = Command(home.root)("report", "--json", status=1)
    assert "bees is not shown in full" in done.stderr
    assert json.loads(done.stdout).items() >= {"path": str(home.root / "report/index.html"), "changes": 1}.items()
    assert "This report is incomplete" in words(opened(home, "index.html"))
    assert "could not be read" in words(opened(home, "sources/bees/index.html"))
    assert state_to_report(home)
    changes.write_bytes(intact)
    assert Command(home.root)("report").stdout.startswith("2 changes in 2 new versions, from 2 sources. Open file://")
    assert "Redline: 1 amended" in words(opened(home, "sources/bees/index.html"))


def test_long_lists_go_on_over_several_pages(home):
    with home.ledger.path.open("a") as ledger:
        ledger.writelines(f"+|s{number}|X|guidance|page.html||pending|||\n" for number in range(260))
    build_site(home)
    assert [len(texts(opened(home, name), "tbody tr")) for name in ("sources.html", "sources-2.html")] == [250, 10]


@pytest.mark.parametrize(
    ("first", "period", "bars"),
    [("2026-06-29", "day", 14), ("2026-03-01", "week", 19), ("2024-01-31", "month", 30), ("2001-01-01", "year", 26)],
)
def test_the_chart_takes_the_shortest_period_that_fits(first, period, bars):
    unit = Unit("", "", "", "changed", "", 2, 1, [], "")
    moments = (datetime.fromisoformat(day).replace(tzinfo=UTC) for day in (first, "2026-06-30"))
    chart = chart_of(
        [AmendmentSummary("", "", "", "", 2, at, None, False, [], "", {}, [unit]) for at in moments], date(2026, 6, 30)
    )
    assert (chart.period, len(chart.bars), chart.bars[-1].material) == (period, bars, 2)
    assert sum(bar.total for bar in chart.bars) == 6
