"""The graph by URL: through the relay, and also on the real server at DOCUCLEAR_TEST_GRAPH_URL if that is set."""

import os
from contextlib import closing

import pytest

from docuclear import DocuClearError, Graph
from docuclear.home.folder import Home
from docuclear.law.graph import remote
from docuclear.law.graph.promotion import promote
from docuclear.law.graph.schema import store_key
from docuclear.law.graph.stores import stores_of
from docuclear.law.graph.versions import GraphVersions
from tests.driving import Command, check, statuses, sync, watch, work
from tests.law.graph.loading import load
from tests.law.graph.relay import CREDENTIALS, Relay
from tests.publisher import act, page


@pytest.fixture
def relay(monkeypatch):
    monkeypatch.setenv(remote.USER_VARIABLE, CREDENTIALS["user"])
    monkeypatch.setenv(remote.PASSWORD_VARIABLE, CREDENTIALS["pass"])
    with closing(Relay()) as running:
        yield running


@pytest.fixture(params=["relay", "real"])
def url(request, home):
    if request.param == "relay":
        yield request.getfixturevalue("relay").url
        return
    real = os.environ.get("DOCUCLEAR_TEST_GRAPH_URL") or pytest.skip("DOCUCLEAR_TEST_GRAPH_URL is not set")
    yield real
    server = stores_of(using(home, real))
    server.connection.query(f"REMOVE NAMESPACE {server.namespace}")


@pytest.fixture
def served(home, publisher, url):
    watch(home, publisher.serve("act", within(30)))
    watch(home, publisher.serve("guide", page()), "guide", "ADVICE", "guidance")
    sync(home := using(home, url))
    return home


def using(home, url):
    home.settings_path.write_text("graph_versions_kept = 2\n" + (f'graph_url = "{url}"' if url else ""))
    return Home(home.root)


def within(days):
    return act({"2": f"A keeper must register each hive within {days} days."})


def deadline(graph):
    return int(graph.obligations("keeper")["deadline"].item().split()[1])


def load_amendment(home, publisher, days):
    publisher.serve("act", within(days))
    check(home)
    load(home, "bees")


def on_server(home):
    """The versions of the act."""
    server = stores_of(home)
    query = "SELECT VALUE version FROM Source:bees"
    return sorted(n for name in server.databases() for n in server.connection.query(f"USE DB {name}; {query}"))


def answers(home):
    graph = Graph(home.root)
    frames = graph.provisions("bees"), graph.obligations(), graph.references_to("section 2"), graph.rules()
    return [frame.rows() for frame in (*frames, graph.references_from("bees"), graph.impact("bees", "section 1"))]


def test_a_server_answers_as_the_embedded_engine_does(served):
    from_server = answers(served)
    assert all(from_server)
    assert Command(served.root).json("obligations", "--actor", "keeper")[0]["citation"] == "section 2"
    assert (on_server(served), (served.graph_folder / "stores").exists()) == ([1], False)
    assert answers(using(served, None)) == from_server


def test_readers_see_a_loaded_version_only_once_it_is_promoted(served, publisher):
    load_amendment(served, publisher, 10)
    databases = stores_of(served).databases()
    assert (on_server(served), deadline(Graph(served.root))) == ([1, 2], 30)
    promote(served)
    assert [deadline(Graph(served.root, version)) for version in (None, 1)] == [10, 30]
    assert stores_of(served).databases() == databases


def test_a_pruned_version_is_rebuilt_even_under_an_open_reader(served, publisher):
    first = Graph(served.root)
    for days in (20, 10):
        load_amendment(served, publisher, days)
        promote(served)
    assert on_server(served) == [2, 3]
    assert first.provisions("bees").height == 3
    assert (on_server(served), deadline(first)) == ([1, 2, 3], 30)


def test_a_store_that_a_dead_writer_left_unsealed_is_built_again(served):
    server, member = stores_of(served), GraphVersions(served.graph_folder).current().member("bees")
    server.connection.query(f"USE DB s_{store_key(member)}; DELETE Seal; DELETE Obligation:`bees:0`")
    assert deadline(Graph(served.root)) == 30


def test_switching_on_and_off_loses_nothing_even_before_a_promotion(served, publisher, url):
    for days, loaded_on, sealed_on in [(20, url, None), (10, None, url)]:
        load_amendment(using(served, loaded_on), publisher, days)
        promote(using(served, sealed_on))
    for setting in (url, None):
        using(served, setting)
        assert [deadline(Graph(served.root, version)) for version in (1, 2, 3)] == [30, 20, 10]


def test_a_server_that_lost_its_data_is_filled_again(served, publisher):
    load_amendment(served, publisher, 10)
    stores_of(served).keep_only(set())
    promote(served)
    assert [deadline(Graph(served.root, version)) for version in (1, 2)] == [30, 10]


def test_homes_share_a_server_and_a_reader_outlives_its_connection(tmp_path, publisher, relay):
    graphs = []
    for days, url in [(30, relay.url), (10, relay.url.replace("ws", "http") + "/rpc")]:
        home = using(Home(tmp_path / str(days)).ensure(), url)
        watch(home, publisher.serve("act", within(days)))
        sync(home)
        graphs.append(Graph(home.root))
    relay.hang_up()
    assert list(map(deadline, graphs)) == [30, 10]


def test_a_refused_sign_in_is_explained_without_the_password_and_the_next_sync_goes_on(
    home, publisher, relay, monkeypatch
):
    watch(using(home, relay.url), publisher.serve("act", act()))
    with monkeypatch.context() as wrong:
        wrong.setenv(remote.PASSWORD_VARIABLE, "not-the-password")
        complaint = Command(home.root)("sync", status=1).stderr
    assert remote.PASSWORD_VARIABLE in complaint
    files = (path.read_bytes() for path in home.root.rglob("*") if path.is_file())
    assert not any(b"not-the-password" in text for text in (complaint.encode(), *files))
    work(Home(home.root))
    assert (statuses(home), deadline(Graph(home.root))) == (["ingested"], 30)
    relay.close()
    with pytest.raises(DocuClearError, match="Cannot use the SurrealDB server at ws://127"):
        Graph(home.root)
