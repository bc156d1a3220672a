"""One firm's home of real law, with each source taken through all its versions, in several orders."""

import random
from itertools import pairwise
from pathlib import Path

import pytest

from docuclear import Graph
from tests.corpus import corpus_bytes, manifest, needs_corpus
from tests.driving import Command

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "customers").iterdir())
REGIMES = "EU-AI-ACT", "UK-GDPR", "ICO-GUIDANCE"
ONE_WORD = b"It is unlawful for a public", b"It is lawful for a public"
# Each source's regime, type and versions. The Human Rights Act's second is its first with one word changed.
SOURCES = {
    "ai-act": ("EU-AI-ACT", "legislation", "eu/ai-act.oj.xhtml.gz", "eu/ai-act.cons-2026-07-27.xhtml.gz"),
    "omnibus": ("EU-AI-ACT", "legislation", "eu/ai-omnibus.oj.xhtml.gz"),
    "dpa": ("UK-GDPR", "legislation", "uk/dpa-2018_2023-01-01.xml.gz", "uk/dpa-2018_2026-04-07.xml.gz"),
    "gdpr": ("UK-GDPR", "legislation", "eu/gdpr.oj.xhtml.gz", "eu/gdpr.cons-2016-05-04.xhtml.gz"),
    "eidas": (
        "EIDAS",
        "legislation",
        *(f"eu/eidas.{name}.xhtml.gz" for name in ("oj", "cons-2024-05-20", "cons-2024-10-18")),
    ),
    "hra": ("UK-GDPR", "legislation", "uk/human-rights-act-1998.xml.gz", ONE_WORD),
    "guidance": ("ICO-GUIDANCE", "guidance", *(f"uk/govuk-guidance_2020-03-{day}.html" for day in (17, 18, 19))),
    "notice": ("ICO-GUIDANCE", "enforcement-notice", "uk/ico-penalty-koypo-2020.pdf"),
    "judgment": ("UK-GDPR", "case-law", "uk/uksc-2024-18.xml"),
}
VERSIONS = {source_id: details[2:] for source_id, details in SOURCES.items()}


def all_together():
    return [[id_ for id_, versions in VERSIONS.items() if len(versions) > number] for number in range(3)]


def shuffled(seed):
    """Rounds of one to four sources, so that acts are added and amended before and after those that cite them."""
    rng, rounds = random.Random(seed), []
    left = {source_id: len(versions) for source_id, versions in VERSIONS.items()}
    while waiting := [source_id for source_id, count in left.items() if count]:
        rounds.append(rng.sample(waiting, min(len(waiting), rng.randint(1, 4))))
        left |= {source_id: left[source_id] - 1 for source_id in rounds[-1]}
    return rounds


def run_through(rounds, docuclear, publisher):
    published = dict.fromkeys(SOURCES, 0)
    for number, source_ids in enumerate(rounds):
        new = [source_id for source_id in source_ids if not published[source_id]]
        for source_id in source_ids:
            version = VERSIONS[source_id][published[source_id]]
            data = publisher.pages[source_id].replace(*version) if version is ONE_WORD else corpus_bytes(version)
            url = publisher.serve(source_id, data)
            published[source_id] += 1
            if source_id in new:
                docuclear.add(url, source_id, *SOURCES[source_id][:2])
        for path in EXAMPLES if number == 0 else ():
            docuclear("customer", "add", path.stem, "--regime", *REGIMES, "--profile", path)
        counts = docuclear.json("sync")
        assert (counts["new"], counts["changed"], counts["failed"]) == (len(new), len(source_ids) - len(new), 0)


def units_amended(source_id):
    """By the corpus's own labels."""
    names = [Path(version).name for version in VERSIONS[source_id] if version is not ONE_WORD]
    pairs = [pair for folder in ("eu", "uk") for pair in manifest(folder)["pairs"]]
    steps = [pair for pair in pairs if (pair["before"], pair["after"]) in pairwise(names)]
    return {unit for pair in steps for kind in ("changed", "added", "removed") for unit in pair[kind]}


@pytest.fixture(scope="module")
def first_outcome():
    return {}


@needs_corpus
@pytest.mark.parametrize("rounds", [all_together(), shuffled(1), shuffled(2)], ids=["together", "order-1", "order-2"])
def test_every_sync_succeeds_and_any_order_ends_the_same(rounds, tmp_path, publisher, first_outcome):
    docuclear = Command(tmp_path)
    run_through(rounds, docuclear, publisher)
    assert docuclear.json("doctor", "--check") == []
    docuclear("customer", "verify")
    assert [(row["status"], row["error"]) for row in docuclear.json("status")] == [("ingested", None)] * len(SOURCES)

    changes = docuclear.json("timeline")
    for source_id in SOURCES:
        units = {change["unit"] for change in changes if change["tracker_id"] == source_id}
        assert units >= units_amended(source_id) and bool(units) == (len(VERSIONS[source_id]) > 1)
    assert [change["citation"] for change in changes if change["tracker_id"] == "hra"] == ["section 6(1)"]

    graph = Graph(tmp_path)
    outcome = {"changes": sorted((change["id"], repr(change["delta"])) for change in changes)}
    outcome["links"] = [graph.references_from(source_id).rows() for source_id in ("ai-act", "omnibus", "dpa")]
    outcome["impact"] = graph.impact("gdpr", "Article 35", depth=1).select("source_id", "citation").rows()
    assert ("ai-act", "Article 26(9)") in outcome["impact"]
    followed = {change["id"] for change in changes if SOURCES[change["tracker_id"]][0] in REGIMES}
    for path in EXAMPLES:
        assert {change["id"] for change in docuclear.json("customer", "changes", path.stem)} == followed
        findings = docuclear.json("customer", "findings", path.stem)
        outcome[path.stem] = {finding["ruleId"]: (finding["outcome"], finding["needs_review"]) for finding in findings}
    for name, value in outcome.items():
        assert value == first_outcome.setdefault(name, value), name
