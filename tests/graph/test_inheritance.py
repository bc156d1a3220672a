"""A version that starts as a copy of the last must be the graph that a build from nothing gives."""

import shutil

import pytest

from docuclear import Graph
from docuclear.doctor.examination import examine
from docuclear.graph import draft
from docuclear.graph.engine import PrivateCopy
from docuclear.graph.holding import keeping_draft_open
from docuclear.graph.promotion import open_version
from docuclear.graph.shape import NODES, RELATIONS
from docuclear.graph.versions import GraphVersions
from docuclear.home import Home
from docuclear.rules.pack_files import pack_files
from tests.backups.helpers import backed_up, restored
from tests.driving import sync, watch
from tests.packs import PACK, write_pack
from tests.publisher import act, page

# "link" is also the prefix of the references' own ids, and one id starts with another.
GUIDES = ["link", "guide", "guide-2", *(f"note-{number}" for number in range(33))]


def advice(days):
    return page(f"You must read section 2 of the Bees Act 2020 within {days} days.")


def titled(sections=None):
    return act(sections).replace(b"Bees Act", b"Bees Act 2020")


@pytest.fixture
def crowded(home, publisher):
    for name in pack_files(home):
        write_pack(home, f"regime: {name}\nact: Bees Act 2020\nrules: []\n", name)
    write_pack(home, PACK.replace("Bees Act", "Bees Act 2020"))
    watch(home, publisher.serve("act", titled()))
    for name in GUIDES:
        watch(home, publisher.serve(name, advice(30)), name, "ADVICE", "guidance")
    sync(home)
    return home


@pytest.fixture
def loaded(monkeypatch):
    ids, records_of = [], draft.records_of
    monkeypatch.setattr(
        draft, "records_of", lambda member, *rest: ids.append(member.source.id) or records_of(member, *rest)
    )
    return ids


def everything(engine):
    rows = [engine.query(f"SELECT * FROM `{table}`") for table in NODES]
    rows += [engine.query(f"SELECT * OMIT id FROM `{table}`") for table in RELATIONS]
    walks = engine.query("SELECT id, count(->?) AS onward, count(<-?) AS back FROM LegalProvision, Source")
    return [sorted(map(repr, table)) for table in (*rows, walks)]


def test_only_what_changed_is_loaded_and_the_graph_is_the_same(crowded, publisher, loaded):
    versions = GraphVersions(crowded.graph_folder)
    publisher.serve("act", titled({"2": "A keeper must register each hive within 5 days.", "7": "Bees may swarm."}))
    publisher.serve("guide", advice(10))
    publisher.serve("link", page("There is nothing to read."))
    with keeping_draft_open():
        sync(crowded)
    assert loaded == ["bees", "guide", "link"]
    assert versions.current().references.between_sources == len(GUIDES) - 1
    assert Graph(crowded.root).references_to("section 2", source_id="bees").height == len(GUIDES)

    inherited = everything(PrivateCopy(versions.store_path(2)))
    for number in (1, 2):
        shutil.rmtree(versions.store_path(number))
    assert everything(open_version(crowded, versions.get(2))) == inherited
    assert len(loaded) == 3 + 1 + len(GUIDES)


def test_a_restored_home_has_every_list_of_members_and_goes_on_to_the_same_graph(crowded, publisher, tmp_path):
    publisher.serve("guide", advice(10))
    sync(crowded)
    assert backed_up(crowded).problems == restored(crowded, tmp_path / "copy").problems == []
    copy = Home.open(tmp_path / "copy")
    assert Graph(copy.root, 1).obligations().equals(Graph(crowded.root, 1).obligations())
    publisher.serve("link", advice(5))
    graphs = []
    for home in (crowded, copy):
        sync(home)
        graphs.append(everything(open_version(home, GraphVersions(home.graph_folder).get(3))))
    assert graphs[0] == graphs[1]


def test_damage_to_one_store_is_not_handed_down(crowded, publisher, loaded):
    log = next(GraphVersions(crowded.graph_folder).store_path(1).glob("clog/*"))
    log.write_bytes(log.read_bytes().replace(b"within 30 days", b"within 99 days"))
    publisher.serve("guide", advice(10))
    sync(crowded)
    assert len(loaded) == 1 + len(GUIDES)
    assert set(Graph(crowded.root).obligations()["deadline"].drop_nulls()) == {"within 30 days", "within 10 days"}


def test_a_store_that_is_mostly_deleted_records_is_built_afresh(crowded, publisher):
    versions = GraphVersions(crowded.graph_folder)
    for days in (1, 2, 3):
        for name in GUIDES[:10]:
            publisher.serve(name, advice(days))
        sync(crowded)
    sizes = [next(versions.store_path(number).glob("clog/*")).stat().st_size for number in (1, 2, 3, 4)]
    assert sizes[1] > min(sizes[2:]) and max(sizes) < 2 * sizes[0]


def test_versions_share_their_lists_of_members_and_doctor_misses_a_lost_one(crowded, publisher):
    lists = crowded.graph_folder / "versions" / "members"
    first = set(lists.iterdir())
    publisher.serve("guide", advice(10))
    sync(crowded)
    (added,) = set(lists.iterdir()) - first
    assert [member.source.id for member in GraphVersions(crowded.graph_folder).current().members] == sorted(
        ["bees", *GUIDES]
    )
    assert examine(crowded, repair=False) == []
    added.unlink()
    assert backed_up(crowded).problems == ["graph version 2 cannot be read: `docuclear doctor` names the file"]
    assert any(added.name in finding.problem for finding in examine(crowded, repair=False))
