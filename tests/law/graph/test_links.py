"""References between sources, and the commands that read the graph."""

import pytest

from docuclear import Graph
from docuclear.home.folder import Home
from docuclear.law.graph.versions import GraphVersions
from tests.corpus import FOLDER, needs_corpus
from tests.driving import Command, sync, watch
from tests.publisher import act, page

BEES = {"2A": "A keeper must mark each queen.", "4": "An appeal lies against a fine under section 3."}
HONEY = {
    "1": "“The 2020 Act” means the Bees Act 2020.",
    "2": "A seller must check compliance with sections 2 to 3 of the 2020 Act.",
    "3": "See section 9 of the 2020 Act and section 1 of the Wasps Act 1999.",
}


def titled(title, sections):
    return act(sections).replace(b"Bees Act<", f"{title}<".encode())


@pytest.fixture
def linked(home, publisher):
    watch(home, publisher.serve("honey", titled("Honey Act 2021", HONEY)), "honey")
    sync(home)
    watch(home, publisher.serve("bees", titled("Bees Act 2020", BEES)))
    watch(home, publisher.serve("guide", page("Read section 2 of the BA 2020.")), "guide", source_type="guidance")
    sync(home)
    return home


def test_references_resolve_once_the_other_act_is_tracked_and_the_rest_are_counted(linked):
    assert Graph(linked.root, 1).references_from("honey")["target_source_id"].null_count() == 4
    assert Graph(linked.root).references_from("honey").select("target_source_id", "target", "act").rows() == [
        ("bees", "section 2", "Bees Act 2020"),
        ("bees", "section 2A", "Bees Act 2020"),
        ("bees", "section 3", "Bees Act 2020"),
        (None, "section 9", "Bees Act 2020"),
        (None, "section 1", "Wasps Act 1999"),
    ]
    counts = GraphVersions(linked.graph_folder).current().references
    assert (counts.within_sources, counts.between_sources, counts.unresolved) == (2, 4, 2)


def test_impact_follows_references_between_sources_and_defined_terms(linked):
    graph = Graph(linked.root)
    assert graph.impact("bees", "s. 2").select("source_id", "citation", "depth").rows() == [
        ("bees", "section 3", 1),
        ("guide", "Inspections", 1),
        ("honey", "section 2", 1),
        ("bees", "section 4", 2),
    ]
    assert graph.impact("bees", "section 1", depth=1).select("citation", "relation").rows() == [
        (citation, "uses its term") for citation in ("section 2", "section 2A", "section 3")
    ]


def test_surrealql_walks_from_one_source_into_another(linked):
    graph, citing = Graph(linked.root), "SELECT VALUE <-`references`<-LegalProvision.source_id FROM LegalProvision"
    walk = f"array::sort(array::flatten({citing} WHERE source_id = 'bees' AND citation = $cited))"
    assert graph.query(walk, cited="section 2") == ["bees", "guide", "honey"]
    assert graph.query(walk, sources=["honey", "bees"], cited="section 2") == ["bees", "honey"]
    graph.query("DELETE LegalProvision", sources="bees")
    assert graph.provisions("bees").height == Graph(linked.root).query(
        "count(SELECT id FROM LegalProvision)", sources="bees"
    )


def test_a_rebuilt_version_has_its_links(linked):
    expected = Graph(linked.root).references_from("honey")
    (linked.graph_folder / "stores").rename(linked.root / "pruned")
    moved = Home(linked.root.rename(linked.root.with_name("moved")))
    assert Graph(moved.root).references_from("honey").equals(expected)


def test_the_commands(linked):
    docuclear = Command(linked.root)
    assert "section 2A: Rule 2A" in docuclear("show", "bees").stdout
    shown = docuclear("show", "honey", "section 3").stdout
    assert HONEY["3"] in shown
    assert "2 references, 2 unresolved." in shown
    assert [row["text"] for row in docuclear.json("show", "bees", "Section 2A")["provisions"]] == [BEES["2A"]]
    assert "Deadline: within 30 days" in docuclear("obligations", "--actor", "keepers").stdout
    assert [row["citation"] for row in docuclear.json("obligations", "--actor", "keeper")] == [
        "section 2",
        "section 2A",
    ]
    assert "2 steps away, in bees (1):\n  section 4" in docuclear("impact", "bees", "section 2").stdout
    assert len(docuclear.json("impact", "bees", "section 2", "--depth", "1")) == 3
    assert "The nearest are section 2" in docuclear("show", "bees", "section 2B", status=2).stderr


@needs_corpus
def test_the_ai_act_cites_the_gdpr_but_the_uk_gdpr_is_another_act(home):
    for source_id, name in [
        ("ai", "eu/ai-act.oj.xhtml.gz"),
        ("gdpr", "eu/gdpr.oj.xhtml.gz"),
        ("dpa", "uk/dpa-2018_2026-04-07.xml.gz"),
    ]:
        watch(home, FOLDER / name, source_id)
    sync(home)
    graph = Graph(home.root)
    assert ("ai", "Article 26(9)") in graph.impact("gdpr", "Article 35", depth=1).select("source_id", "citation").rows()
    to_uk_gdpr = graph.references_from("dpa").filter(act="UK GDPR")
    assert to_uk_gdpr.height == to_uk_gdpr["target_source_id"].null_count() > 100
