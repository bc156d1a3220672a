"""What a customer's folder keeps of each change, and the note that is made from it."""

import io
import json
import tarfile

import pytest
from lxml import html

from docuclear.api.customer_changes import list_changes
from docuclear.customers.amendments import read_changes
from docuclear.customers.layout import CHANGES
from docuclear.customers.profiles import add_customer, change_profile
from docuclear.customers.ratings import from_ranges, rating_entries, to_ranges
from docuclear.customers.store import read_folder
from docuclear.law.timeline.store import Tracker
from docuclear.operations.doctor.delivered import read_delivered
from docuclear.publishing.alerts.dispatch import send_alerts
from docuclear.publishing.audit.export import export_bundle
from docuclear.sources.management.holds import accept_held
from docuclear.sources.management.withdrawal import withdraw_accepted
from tests.driving import Command, sync, watch
from tests.publisher import act

BEFORE = {
    "1": "In this Act “keeper” means a person who keeps bees, and “brewer” means a person who makes mead.",
    "2": "A keeper must register each hive within 30 days.",
    "3": "The Inspector may enter the land of a keeper by day.",
    "4": "A brewer must label each cask within 30 days.",
    "5": "A brewer must keep accounts for 2 years.",
}
AFTER = BEFORE | {
    "2": "A keeper must register each hive within 14 days.",
    "3": "The Inspector may enter the land of a keeper at any time.",
    "4": "A brewer must label each cask within 7 days.",
    "5": "A brewer must keep accounts for 6 years.",
}


@pytest.fixture
def amended(home, publisher):
    watch(home, publisher.serve("act", act(BEFORE)))
    add_customer(home, "apiary", ["BEES"], {"acts_as": ["keeper"]})
    sync(home)
    publisher.serve("act", act(AFTER))
    sync(home)
    return home


def levels(home):
    return {row["citation"]: row["relevance"] for row in read_changes(home, "apiary")}


def copied(home):
    return [row["citation"] for row in read_folder(home, "apiary").records(CHANGES)]


@pytest.mark.parametrize(("numbers", "ranges"), [([], ""), ([7], "7"), ([1, 2, 3, 9, 11, 12], "1-3,9,11-12")])
def test_numbers_are_written_as_ranges(numbers, ranges):
    assert (to_ranges(reversed(numbers)), from_ranges(ranges)) == (ranges, numbers)


def test_a_change_that_concerns_only_others_is_listed_and_exported_but_not_copied(amended):
    assert levels(amended) == {"section 2": "act", "section 3": "know", "section 4": "none", "section 5": "none"}
    assert copied(amended) == ["section 2", "section 3"]
    assert not any(b"cask" in path.read_bytes() for path in (amended.customers_folder / "apiary").glob("*.*"))
    listed = list_changes(amended, "apiary").changes
    assert listed[2].delta["text"] == {"from": BEFORE["4"], "to": AFTER["4"]}
    assert "brewer" in listed[2].reason
    with tarfile.open(fileobj=io.BytesIO(export_bundle(amended, "apiary").path.read_bytes())) as bundle:
        (member,) = (each for each in bundle if each.name.endswith("changes.json"))
        assert [row["id"] for row in json.load(bundle.extractfile(member))] == [change.id for change in listed]


def test_changes_are_rated_again_when_the_profile_moves_and_only_what_differs_is_recorded(amended):
    change_profile(amended, "apiary", {"name": "Quillfeather"})
    sync(amended)
    assert len(rating_entries(read_folder(amended, "apiary"))) == 1
    change_profile(amended, "apiary", {"acts_as": ["keeper", "brewer"]})
    sync(amended)
    assert levels(amended) == {"section 2": "act", "section 3": "know", "section 4": "act", "section 5": "act"}
    assert copied(amended) == ["section 2", "section 3", "section 4", "section 5"]
    first, second = rating_entries(read_folder(amended, "apiary"))
    assert (first.new, second.new) == ("1-4", "")
    assert {row["run"] for row in read_changes(amended, "apiary")} == {first.run}


def test_doctor_holds_the_timeline_to_the_changes_that_were_not_copied(amended):
    delivered, changes = read_delivered(amended)[0]["bees"], Tracker(amended, "bees").changes()
    assert (delivered.contradicted_by(changes), delivered.undelivered_among(changes)) == ([], [])
    altered = changes.with_columns(changes["delta"].str.replace("cask", "barrel"))
    assert delivered.contradicted_by(altered) == ["the changes numbered 1 to 4"]


def test_a_wrong_accept_is_withdrawn_from_a_customer_who_was_shown_none_of_it(home, publisher):
    watch(home, publisher.serve("act", act(BEFORE | {"6": "A brewer must rinse each cask. " * 40})))
    add_customer(home, "apiary", ["BEES"], {"acts_as": ["keeper"]})
    sync(home)
    publisher.serve("act", act(BEFORE))
    sync(home)
    accept_held(home, "bees", force=True)
    sync(home)
    assert (levels(home), copied(home)) == ({"section 6": "none"}, [])
    withdraw_accepted(home, "bees")
    sync(home)
    listed = list_changes(home, "apiary")
    assert (listed.changes, listed.notes, listed.withdrawals[0].change_ids) == ([], [], ["bees#1"])
    Command(home.root)("doctor", "--check")


def test_the_terminal_the_report_and_the_feed_lead_with_what_to_do(amended):
    send_alerts(amended)
    folder, docuclear = amended.customers_folder / "apiary", Command(amended.root)
    texts = {
        "terminal": docuclear("customer", "changes", "apiary").stdout,
        "report": html.parse(folder / "report.html").xpath("string(//section[@class='note'])"),
        "feed": (folder / "feed.xml").read_text(),
    }
    for name, text in texts.items():
        words = " ".join(text.split())
        assert "1 subject to act on, 1 to know" in words, name
        assert words.index("30 days → 14 days") < words.index("Rule 3"), name
        assert "2 other changes concern only others." in words, name
        assert "7 days" not in words, name
    assert "cask" not in docuclear("customer", "changes", "apiary", "--wording").stdout
    assert "cask" in docuclear("customer", "changes", "apiary", "--all").stdout
