"""Times building the report for two real acts and for many sources, and opening it in Chromium."""

import shutil
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from acts import PAIRS
from playwright.sync_api import sync_playwright
from timing import RUNS, print_medians, real_document, run

from docuclear_app.demo.publisher import edition


def make_home(root: Path, count: int, versions: list[bytes]) -> None:
    """Every source reads one file, which is amended. The report needs no graph, so none is built."""
    from docuclear.home.folder import Home
    from docuclear.home.ledger.source import Source
    from docuclear.operations.pipeline.extracted import extract_sources
    from docuclear.operations.pipeline.raw import scrape
    from docuclear.operations.pipeline.timeline import record_timelines
    from docuclear.sources.checks.sweep import check_sources
    from docuclear.sources.management.registration import add_sources

    home, ids = Home(root).ensure(), [f"law-{number}" for number in range(count)]
    for position, version in enumerate(versions):
        (root / "law").write_bytes(version)
        if not position:
            add_sources(home, [Source(id_, f"LAW-{n % 20}", "legislation", "law") for n, id_ in enumerate(ids)])
        check_sources(home)
        home.staged_versions.move_to_ledger(home.ledger)
        for stage in (scrape, extract_sources, record_timelines):
            stage(home, ids)


def time_building(name: str, home: Path) -> None:
    for _ in range(RUNS):
        shutil.rmtree(home / "report", ignore_errors=True)
        run("--home", home, "report", record_as=f"{name}: first `report`")
        run("--home", home, "report", record_as=f"{name}: `report` with nothing new")


def time_opening(pages: dict[str, tuple[str, str]]) -> None:
    print("\n| Opening in Chromium | Wall, s |\n| --- | --- |")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, (address, shown) in pages.items():
            seconds = []
            for _ in range(RUNS):
                tab = browser.new_page()
                started = time.perf_counter()
                tab.goto(address)
                tab.locator(shown).first.wait_for()
                seconds.append(time.perf_counter() - started)
                tab.close()
            print(f"| {name} | {statistics.median(seconds):.2f} |")


def main(count: int) -> None:
    cases = {name: (1, [*map(real_document, files)]) for name, files in PAIRS.items()}
    cases[f"{count:,} sources"] = count, [edition(name)["act.xml"] for name in ("first", "second")]
    pages = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, (sources, versions) in cases.items():
            home = Path(folder, name)
            with ProcessPoolExecutor(1) as apart:  # a command's peak memory starts from that of this process
                apart.submit(make_home, home, sources, versions).result()
            time_building(name, home)
            site = (home / "report").as_uri()
            if sources == 1:
                pages[f"{name}: the redline"] = f"{site}/sources/law-0/v2.html", ".card ins"
            else:
                pages[f"{name}: the overview"] = f"{site}/index.html", ".chart"
                pages[f"{name}: the overview, with a search"] = f"{site}/index.html?q=robot", "#results mark"
        print_medians()
        time_opening(pages)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
