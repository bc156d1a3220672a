import csv
import json
import shutil
import tarfile
from pathlib import Path

import pytest
from lxml import html

from docuclear.api.coverage import export_coverage, read_coverage
from docuclear.api.findings import export_findings, list_findings
from docuclear.customers.coverage.words import percentage
from docuclear.customers.profiles import add_customer, change_profile
from docuclear.operations.pipeline.customers import update_customers
from docuclear.publishing.alerts.feeds import read_entries
from docuclear.publishing.audit.export import export_bundle
from tests.driving import Command, sync, watch
from tests.packs import PACK, write_pack
from tests.publisher import act

MORE_DUTIES = {
    "4": "A keeper must report any disease within 7 days.",
    "5": "A keeper must not move a diseased hive.",
    "6": "An inspector must carry a warrant.",
}


@pytest.fixture
def keeper(home, publisher):
    """Three duties bind it. A rule cites section 2, and section 5 only for a date."""
    watch(home, publisher.serve("act", act(MORE_DUTIES)))
    write_pack(home, PACK.replace("cites: section 1", "cites: [section 1, {citation: section 5, for: date}]"))
    add_customer(home, "apiary", ["BEES"], {"hives": 3, "registered": True, "acts_as": ["keeper"]})
    sync(home, through=None)
    return home


def report_of(home, org_id="apiary"):
    return html.parse(home.customers_folder / org_id / "report.html")


def rows_of(sheet):
    return list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines(keepends=True)))


def test_the_duties_that_no_rule_covers_are_counted_and_listed_everywhere(keeper, tmp_path):
    sentence = "No rule covers 2 of the 3 duties (67%)"
    recorded = list_findings(keeper, "apiary").assessment.result.coverage
    assert (recorded.duties, recorded.uncovered_duties, recorded.texts_undecided) == (3, 2, 0)
    export_coverage(keeper, "apiary", sheet := tmp_path / "duties.csv")
    assert [(row["citation"], row["text"]) for row in rows_of(sheet)] == [
        (f"section {number}", MORE_DUTIES[number]) for number in "45"
    ]
    export_findings(keeper, "apiary", sheet)
    assert sentence in rows_of(sheet)[0]["caveats"]
    page = report_of(keeper)
    assert sentence in page.xpath("string(//main)")
    assert page.xpath("//h2[@id='coverage']/following::details[1][not(@open)]//b/text()") == ["section 4", "section 5"]
    with tarfile.open(export_bundle(keeper, "apiary").path) as tar:
        assert [duty["citation"] for duty in json.load(tar.extractfile("coverage.json"))[0]["uncovered"]] == [
            "section 4",
            "section 5",
        ]
    (result,) = update_customers(keeper, ["apiary"])
    assert {
        "duties": 3,
        "uncovered_duties": 2,
        "not_assessed": "67% of the duties found",
    }.items() <= result.metadata.items()
    change_profile(keeper, "apiary", {"registered": False})
    sync(keeper, through=None)
    assert sentence in "".join(read_entries(keeper.customers_folder / "apiary" / "feed.xml")[0].itertext())


def test_unknown_roles_give_no_share(keeper):
    change_profile(keeper, "apiary", {"acts_as": None})
    sync(keeper)
    coverage = read_coverage(keeper, "apiary").coverage
    assert (coverage.duties, coverage.uncovered_duties, coverage.texts_undecided) == (None, None, 1)
    assert "acts_as" in coverage.texts[0].doubt
    assert "cannot tell how many duties in 1 text" in report_of(keeper).xpath("string(//main)")


def test_a_finding_that_needs_review_is_never_a_plain_met(keeper, tmp_path):
    """The pack is not pinned, so all of its rules need review."""
    change_profile(keeper, "apiary", {"sells": ["honey"], "labelled": True})
    sync(keeper)
    page, docuclear = report_of(keeper), Command(keeper.root)
    assert page.xpath("//*[@class='badge good']") == []
    assert {"met, needs review", "ready, needs review"} <= set(page.xpath("//*[@class='badge warn']/text()"))
    export_findings(keeper, "apiary", sheet := tmp_path / "findings.csv")
    assert {row["ruleId"]: row["outcome"] for row in rows_of(sheet)}["register"] == "met, needs review"
    printed = docuclear("customer", "findings", "apiary", "--all").stdout
    assert "1 met but needing review" in printed and "\nMET, NEEDS REVIEW\n" in printed and "\nMET\n" not in printed
    assert docuclear("customer", "explain", "apiary", "register").stdout.startswith("register: met, needs review")


def test_a_regime_with_no_rules_is_never_said_to_have_no_gaps(home):
    docuclear = Command(home.root)
    add_customer(home, "mill", ["FLOUR"])
    add_customer(home, "shop", ["EU-GDPR"], {"offers_in_uk": True})
    assert "  mill: no rules, so no findings;" in docuclear("sync").stdout
    assert "No rules are written for FLOUR" in docuclear("customer", "findings", "mill").stdout
    assert "No rules are written for FLOUR" in docuclear("customer", "findings", "mill", "--json").stderr
    assert "No text is loaded for FLOUR" in docuclear("customer", "changes", "mill").stderr
    assert "no rules" in docuclear("customer", "list").stdout
    assert "No gap was found" not in report_of(home, "mill").xpath("string(//main)")
    shop = docuclear.json("customer", "coverage", "shop")
    assert (shop["regimes_without_sources"], shop["acts_not_loaded"]) == (["EU-GDPR"], ["EU GDPR"])
    assert "UK-GDPR is not followed, and probably should be" in report_of(home, "shop").xpath("string(//main)")
    assert "EU-AI-ACT is not followed" in docuclear("customer", "set", "shop", "ai_in_eu=yes", "ai_exempt=no").stdout


def test_an_upgraded_home_gains_its_coverage_with_no_alert(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "released" / "format-1.zip", tmp_path)
    docuclear, feed = Command(tmp_path), tmp_path / "customers" / "apiary" / "feed.xml"
    before = docuclear.json("customer", "list")[0]
    docuclear("sync")
    after = docuclear.json("customer", "list")[0]
    assert (before["coverage"], after["coverage"]["regimes_without_rules"]) == (None, [])
    assert all(entry.findtext("updated")[:19] < after["assessed_at"][:19] for entry in read_entries(feed))


@pytest.mark.parametrize(("part", "share"), [(0, "0%"), (1, "1%"), (500, "50%"), (999, "99%"), (1000, "100%")])
def test_a_share_is_not_rounded_to_none_or_all(part, share):
    assert percentage(part, 1000) == share
