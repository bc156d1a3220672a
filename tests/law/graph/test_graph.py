import shutil
from pathlib import Path

import pytest

from docuclear import DocuClearError, Graph
from docuclear.home.folder import Home
from docuclear.law.graph.promotion import promote
from docuclear.law.graph.versions import GraphVersions
from docuclear.operations.pipeline.extracted import extract_sources
from docuclear.operations.pipeline.graph import load_sources
from docuclear.operations.pipeline.raw import scrape
from tests.driving import check, snapshot, sync, watch, work
from tests.law.graph.loading import load
from tests.publisher import act, page
from tests.whole_files import read_documents


def within(days):
    return act({"2": f"A keeper must register each hive within {days} days."})


def deadlines(home, version=None):
    return Graph(home.root, version).obligations("keeper")["deadline"].to_list()


@pytest.fixture
def watched(home, publisher):
    watch(home, publisher.serve("act", within(30)))
    watch(home, publisher.serve("guide", page()), "guide", "ADVICE", "guidance")
    sync(home)
    return home


def test_it_says_what_an_actor_must_do_and_what_refers_to_a_provision(watched):
    graph = Graph(watched.root)
    assert graph.obligations("Keepers").select("source_id", "citation", "modality").rows() == [
        ("bees", "section 2", "must")
    ]
    assert graph.obligations(source_id="bees", modality="may")["citation"].to_list() == ["section 3"]
    assert graph.obligations("a keeper", modality="Shall").height == 1
    with pytest.raises(DocuClearError, match="Try keeper"):
        graph.obligations("keeper'; --")
    with pytest.raises(DocuClearError, match="not a modality"):
        graph.obligations(modality="ought")
    assert graph.references_to("Section 2").select("citation", "target").rows() == [("section 3", "section 2")]
    assert graph.references_to("section 3").is_empty()
    with pytest.raises(DocuClearError, match="No provision is cited as 'section 9'"):
        graph.references_to("section 9")


def test_the_relations_are_real_and_the_ledger_has_their_counts(watched):
    versions = GraphVersions(watched.graph_folder)
    walk = "GraphVersion:1->contains->Regime->contains->Source->contains->LegalProvision->defines->Definition.term"
    assert Graph(watched.root).query(f"array::flatten([{walk}]).flatten().flatten().flatten()") == ["Keeper"]
    recorded = [history.newest.graph for history in watched.ledger.read().sources.values()]
    version_and_regimes = 3
    others = version_and_regimes + Graph(watched.root).rules().height
    assert sum(row.nodes_created for row in recorded) + others == versions.current().counts.nodes


def test_readers_see_a_loaded_version_only_once_it_is_promoted_and_old_versions_stay(watched, publisher):
    publisher.serve("act", within(10))
    check(watched)
    load(watched, "bees")
    assert (Graph(watched.root).version, deadlines(watched)) == (1, ["within 30 days"])
    promote(watched)
    assert (Graph(watched.root).version, deadlines(watched)) == (2, ["within 10 days"])
    assert not Graph(watched.root).obligations(source_id="guide").is_empty()
    assert deadlines(watched, 1) == ["within 30 days"]


def test_doing_every_stage_again_adds_nothing(watched):
    before = snapshot(watched.root)
    load(watched, "bees", "guide")
    assert promote(watched).id == 1
    assert snapshot(watched.root) == before


def test_a_source_whose_new_version_is_not_loaded_stays_in_the_graph(watched, publisher):
    publisher.serve("act", within(10))
    publisher.serve("guide", page("You should inspect each hive every day."))
    check(watched)
    load(watched, "guide")
    assert [(member.source.id, member.version) for member in promote(watched).members] == [("bees", 1), ("guide", 2)]


def test_a_pruned_version_is_rebuilt_from_the_archive(watched, publisher):
    watched.settings_path.write_text("graph_versions_kept = 2")
    for days in (20, 10):
        publisher.serve("act", within(days))
        sync(Home(watched.root))
    assert len(list(watched.graph_folder.glob("stores/*"))) == 3
    assert deadlines(watched, 1) == ["within 30 days"]
    with pytest.raises(DocuClearError, match="no graph version 9"):
        Graph(watched.root, 9)


def test_a_source_is_not_ingested_before_its_timeline_has_the_version(watched, publisher):
    publisher.serve("act", within(10))
    check(watched)
    for stage in (scrape, extract_sources):
        stage(watched, ["bees"])
    assert "has not been through `timeline`" in load_sources(watched, ["bees"])[0].error
    assert promote(watched).id == 1


def test_a_promotion_that_died_at_its_last_step_is_finished_and_logged_once(watched, publisher):
    publisher.serve("act", within(10))
    sync(watched)
    GraphVersions(watched.graph_folder).make_current(1)
    work(watched)
    assert Graph(watched.root).version == 2
    assert [entry["detail"]["graph_version_id"] for entry in read_documents(watched.data / "decisions.nosql")] == [1, 2]


def test_the_first_promotion_of_a_format_1_home_removes_its_working_copies_and_is_logged(tmp_path, caplog):
    shutil.unpack_archive(Path(__file__).parents[2] / "released" / "format-1-stuck.zip", tmp_path)
    home = Home.open(tmp_path)
    (draft := home.graph_folder / "draft").mkdir(exist_ok=True)
    with caplog.at_level("INFO", "docuclear.law"):
        load(home, "bees")
        version = promote(home)
    assert not draft.exists()
    assert f"Promoted graph version {version.id}." in caplog.messages
