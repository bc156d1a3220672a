"""After any sequence of versions of acts that cite each other, the graph equals one that is built afresh."""

import random

import pytest

from docuclear import DocuClearError, Graph
from docuclear.home.folder import Home
from docuclear.law.graph import versions
from docuclear.law.graph.schema import NODES, RELATIONS
from docuclear.law.graph.versions import GraphCounts, GraphVersions
from docuclear.law.rules.pack_files import pack_files
from tests.driving import sync, watch
from tests.packs import PACK, write_pack
from tests.publisher import act

TITLES = {"bees": "Bees Act 2020", "honey": "Honey Act 2021", "wax": "Wax Act 2020", "wasps": "Wasps Act 1999"}
STEPS = 5
_EDGES = """SELECT in.source_id AS source_id, in.citation AS citation, text, out.source_id AS target_source_id,
                   out.citation AS target FROM `references`"""


def edition(chance, source_id):
    """Sections come and go, and so does the title by which the others cite the act."""

    def wording():
        number, other = chance.randint(1, 5), chance.choice([*TITLES.values(), "2020 Act"])
        return chance.choice(
            [
                f"A keeper must comply with section {number} within {chance.randint(2, 99)} days.",
                f"A seller must not contravene section {number} of the {other}.",
                f"The inspector may enforce sections {number} to {number + 2} of the {other}.",
                f"“Keeper” means a person who is registered under section {number} of the {other}.",
            ]
        )

    sections = {str(number): wording() if number < 4 or chance.random() < 0.6 else None for number in range(1, 7)}
    title = TITLES[source_id].replace(" Act", " (No. 2) Act") if chance.random() < 0.2 else TITLES[source_id]
    return act(sections).replace(b"Bees Act<", f"{title}<".encode())


def new_home(folder):
    home = Home(folder).ensure()
    for name in pack_files(home):
        write_pack(home, f"regime: {name}\nact: Bees Act 2020\nrules: []\n", name)
    write_pack(home, PACK.replace("Bees Act", "Bees Act 2020"))
    return home


def answers(graph, source_ids):
    frames = [graph.obligations(), graph.rules()]
    for source_id in source_ids:
        frames += [graph.provisions(source_id), graph.references_from(source_id), graph.rules(source_id)]
        for citation in ("section 1", "section 2", "section 5"):
            try:
                frames += [graph.impact(source_id, citation, depth=3), graph.references_to(citation)]
            except DocuClearError as error:
                assert "No provision is cited" in str(error)
    return [frame.rows() for frame in frames]


@pytest.mark.parametrize("seed", range(4))
def test_every_version_equals_a_graph_built_afresh(seed, tmp_path, publisher, monkeypatch):
    monkeypatch.setattr(versions, "_LIST_LENGTH", 2)  # so that the acts fall into several lists
    chance, home, urls, afresh = random.Random(seed), new_home(tmp_path / "home"), {}, {}
    for step in range(STEPS):
        for source_id in chance.sample(sorted(TITLES), 3 if step == 0 else chance.randint(1, 2)):
            url = publisher.serve(source_id, edition(chance, source_id))
            if source_id not in urls:
                watch(home, urls.setdefault(source_id, url), source_id)
        assert "failed" not in sync(home).values()
        fresh = new_home(tmp_path / str(step))
        for source_id, url in urls.items():
            watch(fresh, url, source_id)
        sync(fresh)
        version, expected = GraphVersions(home.graph_folder).current(), GraphVersions(fresh.graph_folder).current()
        assert (version.counts, version.references) == (expected.counts, expected.references)
        afresh[version.id] = sorted(urls), answers(Graph(fresh.root), sorted(urls))

    assert len(afresh) == STEPS
    for version_id, (source_ids, expected) in afresh.items():
        assert answers(Graph(home.root, version_id), source_ids) == expected

    # Walked store by store, it is the graph that SurrealDB holds with every source in one database.
    graph = Graph(home.root)
    walked = [row for id_ in urls for row in graph.references_from(id_).drop("act").drop_nulls().to_dicts()]
    assert sorted(sorted(row.items()) for row in graph.query(_EDGES)) == sorted(sorted(row.items()) for row in walked)
    assert any(row["source_id"] != row["target_source_id"] for row in walked)
    held = [sum(graph.query(f"count(SELECT id FROM `{table}`)") for table in tables) for tables in (NODES, RELATIONS)]
    assert GraphCounts(*held) == version.counts
