import pytest

from docuclear import Timeline
from docuclear.customers.amendments import read_changes
from docuclear.customers.layout import folder_of
from docuclear.customers.profiles import add_customer
from docuclear.operations.pipeline.backlog import customers_behind
from docuclear.operations.pipeline.customers import update_customers
from tests.driving import snapshot, sync, watch
from tests.publisher import act, page
from tests.whole_files import read_table


@pytest.fixture
def amended(home, publisher):
    watch(home, publisher.serve("act", act()))
    watch(home, publisher.serve("guide", page()), "guide", "BEE-ADVICE", "guidance")
    add_customer(home, "apiary", ["BEES", "bee advice"], {"name": "Quillfeather Honey"})
    add_customer(home, "school", ["BEE-ADVICE"])
    sync(home)
    publisher.serve("act", act({"2": "A keeper must register each hive | colony within 10 days."}))
    publisher.serve("guide", page().replace(b"Swarms", b"Swarms | %7C"))
    sync(home)
    return home


def test_a_customer_gets_the_changes_of_its_regimes_and_no_others(amended):
    assert sorted(row["id"] for row in read_changes(amended, "apiary")) == sorted(
        Timeline(amended.root).query_timeline()["id"]
    )
    assert {row["sourceId"] for row in read_changes(amended, "school")} == {"guide"}
    cache = read_table(folder_of(amended, "school") / "scrape-cache.table")
    assert [(row["sourceId"], row["version"]) for row in cache] == [("guide", 1), ("guide", 2)]
    assert amended.archive.get(cache[0]["sha256"]) == page()


def test_a_later_customer_gets_the_earlier_changes_too(amended):
    add_customer(amended, "late", ["BEES"])
    assert customers_behind(amended) == ["late"]
    sync(amended)
    assert [row["citation"] for row in read_changes(amended, "late")] == ["section 2"]


def test_a_damaged_file_fails_its_customer_alone(amended):
    (folder_of(amended, "apiary") / "profile.nosql").write_text("{broken\n")
    assert customers_behind(amended) == ["apiary"]
    apiary, school = update_customers(amended, ["apiary", "school"])
    assert "customers/apiary/profile.nosql was edited" in apiary.error
    assert school.error is None


def test_nothing_of_a_customer_is_kept_outside_its_folder(amended):
    assert not [path for path, data in snapshot(amended.data).items() if b"Quillfeather" in data or b"apiary" in data]
