"""From the installed wheel: real documents are served, recaptured and amended at one address."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from docuclear import Graph
from docuclear.customers.amendments import read_changes
from docuclear.home.folder import Home
from tests.corpus import corpus_bytes, manifest, needs_corpus
from tests.driving import Command, snapshot
from tests.whole_files import read_table


@needs_corpus
@pytest.mark.parametrize(
    ("folder", "first", "recapture", "source_type"),
    [
        ("eu", "ai-act.oj.xhtml.gz", "ai-act.oj.eurlex-2026-06.html.gz", "legislation"),
        ("uk", "dpa-2018_2023-01-01.xml.gz", None, "legislation"),
        ("uk", "govuk-guidance_2020-03-17.html", None, "guidance"),
    ],
)
def test_an_amendment_reaches_the_customer(wheel_command, tmp_path, publisher, folder, first, recapture, source_type):
    (pair,) = (p for p in manifest(folder)["pairs"] if p["before"] == first and p["kind"] == "amendment")
    home, original = tmp_path / "home", corpus_bytes(f"{folder}/{first}")
    docuclear = Command(home, wheel_command, cwd=tmp_path)
    docuclear.add(publisher.serve("law", original), "law", "LAW", source_type)
    docuclear("customer", "add", "acme", "--regime", "LAW")
    assert docuclear.json("sync")["new"] == 1

    before = snapshot(home)
    publisher.serve(
        "law", corpus_bytes(f"{folder}/{recapture}") if recapture else original.replace(b"<", b"\n<", 900)[1:]
    )
    assert docuclear.json("sync")["unchanged"] == 1
    assert snapshot(home) == before

    publisher.serve("law", corpus_bytes(f"{folder}/{pair['after']}"))
    assert docuclear.json("sync")["changed"] == 1
    ledger = read_table(home / "data" / "sources.table")
    assert sorted((row["raw"]["version"], row["status"]) for row in ledger) == [(1, "superseded"), (2, "ingested")]
    assert Graph(home).version == 2

    changes = docuclear.json("timeline", "law")
    expected = {*pair["changed"], *pair["added"], *pair["removed"]}
    units = {row["unit"] for row in changes if row["unit"]}
    # The manifest lists a schedule's paragraphs, and not the schedule's own heading and opening words.
    assert units - {row["unit"] for row in changes if re.fullmatch(r"Schedule \w+", row["citation"])} == expected
    held = read_table(home / "customers" / "acme" / "changes.table")
    reached = docuclear.json("customer", "changes", "acme")
    assert [(row["id"], row["citation"], row["delta"]) for row in reached] == [
        (row["id"], row["citation"], row["delta"]) for row in changes
    ]
    assert [row["id"] for row in held] == [row["id"] for row in reached if row["relevance"] != "none"]
    if folder == "eu":
        assert len(units) == 45
        assert_the_ai_act_in_detail(home, pair, changes)


def assert_the_ai_act_in_detail(home, pair, changes):
    cited = {row["citation"]: row["change"] for row in changes}
    for paragraph in (citation for citations in pair["paragraphs"].values() for citation in citations):
        assert any(citation == paragraph or citation.startswith(paragraph + "(") for citation in cited)
    assert (cited["Article 5(1)(ba)"], cited["Article 10(5)"]) == ("added", "removed")

    duties = Graph(home).obligations("deployer", modality="must")
    assert {"Article 26(1)", "Article 26(6)", "Article 27(1)", "Article 50(3)"} <= set(duties["citation"])
    assert "Article 9(1)" not in set(duties["citation"])
    assert {"Article 49(2)", "Article 80(1)"} <= set(Graph(home).references_to("Article 6")["citation"])
    assert Graph(home).references_to("Recital 12").is_empty()  # it is still there to be cited
    assert Graph(home, version=1).references_to("Article 10(5)").height > 0


def test_the_demo_makes_a_home_of_its_own(wheel_command, tmp_path, home, monkeypatch):
    before = snapshot(home.root)
    monkeypatch.setenv("DOCUCLEAR_HOME", str(home.root))
    monkeypatch.setenv("TMPDIR", os.fspath(tmp_path))
    output = Command(None, wheel_command, cwd=home.root)("demo").stdout
    assert "[-may-] {+must+}" in output
    assert "3 unchanged" in output
    why = "Courier Robots Act 2025 (fictional), section 3(1) was reworded"
    told = f"Changed: robots-report-injuries, met, needs review. Report injuries in time. {why}."
    assert told in " ".join(output.split())
    report = Path(url2pathname(urlsplit(output.split()[-1]).path))
    made = report.parents[1]
    assert f"--home {made} ui" in output
    assert "<del>may</del> <ins>must</ins>" in (report.parent / "sources/robots-act/v2.html").read_text(
        encoding="utf-8"
    )
    assert (report.parent / "site.css").exists()
    reached = {path.name: len(read_changes(Home(made), path.name)) for path in made.glob("customers/*/")}
    assert reached == {"parcel-bots": 8, "town-council": 1, "corner-bakery": 7}
    assert snapshot(home.root) == before
