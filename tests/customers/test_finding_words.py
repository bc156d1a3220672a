"""A finding names its act, and never passes off an inferred date as the act's own."""

import csv

import pytest

from docuclear.customers.finding_words import cited_law
from docuclear.customers.findings import findings_of, latest_assessment
from docuclear.customers.layout import GAPS, folder_of
from docuclear.customers.store import read_folder
from docuclear.law.rules.pack_format import read_pack
from tests.driving import Command, sync
from tests.packs import PACK, write_pack

REASON = "The minister announced it."
NAMED = PACK.replace("facts:", "act_names: {bees act: Apiaries Act 1990, ukpga/1999/9: Wasps Act}\nfacts:", 1)
INFERRED = NAMED.replace("2090-06-01", f"{{date: 2090-06-01, inferred: {REASON}}}")


def test_names_and_reasons_reach_every_result_and_edit_no_rule(assessed, tmp_path):
    write_pack(assessed, INFERRED)
    sync(assessed)
    folder = read_folder(assessed, "apiary")
    result = latest_assessment(folder).result
    assert (result.new, result.resolved, result.changed) == ([], [], [])
    assert folder.records(GAPS)[-1]["content"]["cited_law"] == "Apiaries Act 1990: section 2"

    page = (folder_of(assessed, "apiary") / "report.html").read_text(encoding="utf-8")
    assert "Apiaries Act 1990: section 2" in page
    assert "BEES: section" not in page
    assert f"starts on 1 June 2090. This date is inferred. {REASON}" in page
    assert "has applied since 1 January 2020.\n" in page

    docuclear = Command(assessed.root)
    listed = docuclear("customer", "findings", "apiary").stdout
    assert all(words in listed for words in ("From 2090-06-01 (inferred)", REASON, "Apiaries Act 1990: section 1"))
    explained = docuclear("customer", "explain", "apiary", "label").stdout
    assert all(words in explained for words in ("2090-06-01 (inferred)", REASON, "Apiaries Act 1990, section 1"))
    docuclear("customer", "findings", "apiary", "--out", sheet := tmp_path / "findings.csv")
    rows = {row["ruleId"]: row for row in csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines(True))}
    assert (rows["label"]["citation"], rows["label"]["date_inferred"]) == ("Apiaries Act 1990, section 1", REASON)
    assert rows["register"]["date_inferred"] == ""


def test_an_act_that_is_not_loaded_is_named_too(assessed):
    write_pack(
        assessed, NAMED.replace("cites: section 2", "cites: [section 2, {citation: section 7, act: ukpga/1999/9}]")
    )
    sync(assessed)
    folder = read_folder(assessed, "apiary")
    finding = next(each for each in findings_of(folder, latest_assessment(folder)) if each.rule_id == "register")
    assert cited_law(finding) == "Apiaries Act 1990: section 2; Wasps Act: section 7"
    assert finding.detail.review_reasons[0].startswith("Wasps Act (ukpga/1999/9) is not loaded")


@pytest.mark.parametrize("reason", ["yes", "''"])
def test_an_inferred_date_needs_its_reason(reason):
    (problem,) = read_pack("bees", INFERRED.replace(REASON, reason), {}, {}).problems
    assert problem.startswith("rule label: `inferred` takes the reason")
