"""A customer's run costs what moved, however many sources it follows."""

import lxml.html

from docuclear.customers.amendments import read_changes
from docuclear.customers.profiles import add_customer, change_profile
from docuclear.operations.pipeline.customers import update_customers
from docuclear.publishing.customer_report import contents
from tests.driving import sync, watch
from tests.publishing.site.pages import texts, within, words


def test_a_run_opens_only_the_timelines_that_moved(home, publisher):
    for name in ("bees", "wasps"):
        watch(home, publisher.serve(name, within(30)), name)
    add_customer(home, "apiary", ["BEES"], {})
    sync(home)
    publisher.serve("wasps", within(20))
    sync(home)
    next((home.timeline_folder / "wasps").glob("changes-*")).write_text("rot")
    publisher.serve("bees", within(10))
    sync(home)
    assert [row["sourceId"] for row in read_changes(home, "apiary")] == ["wasps", "bees"]


def test_a_regime_that_is_taken_up_brings_its_past(home, publisher):
    watch(home, publisher.serve("act", within(30)))
    add_customer(home, "apiary", ["BOATS"], {})
    sync(home)
    publisher.serve("act", within(20))
    sync(home)
    change_profile(home, "apiary", {}, {}, regimes=["BEES"])
    sync(home)
    assert [row["sourceId"] for row in read_changes(home, "apiary")] == ["bees"]


def test_the_report_lists_the_latest_sources_and_counts_the_rest(home, publisher, monkeypatch):
    monkeypatch.setattr(contents, "_SOURCES_LISTED", 1)
    for name in ("bees", "wasps"):
        watch(home, publisher.serve(name, within(30)), name)
    sync(home)
    publisher.serve("bees", within(10))
    sync(home)
    add_customer(home, "apiary", ["BEES"], {})
    update_customers(home, ["apiary"])
    page = lxml.html.fromstring((home.customers_folder / "apiary/report.html").read_bytes())
    assert texts(page, "#sources ~ table .muted") == ["(bees, version 2)"]
    assert "All 2 texts are in scrape-cache.table" in words(page)
