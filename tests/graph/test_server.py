"""The graph by URL: through the relay, and also on the real server at DOCUCLEAR_TEST_GRAPH_URL if that is set."""

import multiprocessing
import os
import shutil
import signal
from contextlib import closing

import pytest

from docuclear import DocuClearError, Graph
from docuclear.graph import remote
from docuclear.graph.holding import draft_of, stores_of
from docuclear.graph.promotion import promote
from docuclear.graph.versions import GraphVersions, Member
from docuclear.home import Home
from tests.driving import STAGES, Command, check, statuses, sync, watch, work
from tests.graph.relay import CREDENTIALS, Relay
from tests.publisher import act, page


@pytest.fixture
def relay(monkeypatch):
    monkeypatch.setenv(remote.USER, CREDENTIALS["user"])
    monkeypatch.setenv(remote.PASSWORD, CREDENTIALS["pass"])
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
    server.administer(f"REMOVE NAMESPACE {server.namespace}")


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
    for stage in STAGES:
        assert [result.error for result in stage(home, ["bees"])] == [None]


def on_server(home):
    return sorted(stores_of(home).databases().values())


def answers(home):
    graph = Graph(home.root)
    frames = graph.provisions("bees"), graph.obligations(), graph.references_to("section 2"), graph.rules()
    return [frame.rows() for frame in (*frames, graph.references_from("bees"), graph.impact("bees", "section 1"))]


def test_a_server_answers_as_the_embedded_engine_does(served):
    from_server = answers(served)
    assert all(from_server)
    assert Command(served.root).json("obligations", "--actor", "keeper")[0]["citation"] == "section 2"
    assert (on_server(served), GraphVersions(served.graph_folder).store_path(1).exists()) == ([1], False)
    assert answers(using(served, None)) == from_server


def test_readers_see_a_draft_only_once_it_is_sealed(served, publisher):
    load_amendment(served, publisher, 10)
    databases = stores_of(served).databases()
    assert (on_server(served), deadline(Graph(served.root))) == ([1, 2], 30)
    promote(served)
    assert [deadline(Graph(served.root, version)) for version in (None, 1)] == [10, 30]
    assert stores_of(served).databases() == databases  # the draft became the version, and nothing was built twice


def test_a_pruned_version_is_rebuilt_even_under_an_open_reader(served, publisher):
    first = Graph(served.root)
    for days in (20, 10):
        load_amendment(served, publisher, days)
        promote(served)
    assert on_server(served) == [2, 3]
    assert first.provisions("bees").height == 3
    assert (on_server(served), deadline(first)) == ([1, 2, 3], 30)


def die_while_loading(root):
    home = Home(root)
    draft = draft_of(home)
    draft.load(Member.of(home.ledger.read().sources["guide"].newest))
    os.kill(os.getpid(), signal.SIGKILL)


def test_the_draft_of_a_writer_that_died_is_thrown_away(served, publisher):
    load_amendment(served, publisher, 10)
    (draft,) = stores_of(served).databases(2)
    writer = multiprocessing.get_context("spawn").Process(target=die_while_loading, args=(served.root,))
    writer.start()
    writer.join()
    assert writer.exitcode == -signal.SIGKILL
    work(served)
    assert (on_server(served), deadline(Graph(served.root))) == ([1, 2], 10)
    assert draft not in stores_of(served).databases()


def test_switching_on_and_off_loses_nothing_even_with_a_draft_open(served, publisher, url):
    for days, loaded_on, sealed_on in [(20, url, None), (10, None, url)]:
        load_amendment(using(served, loaded_on), publisher, days)
        promote(using(served, sealed_on))
    for setting in (url, None):
        using(served, setting)
        assert [deadline(Graph(served.root, version)) for version in (1, 2, 3)] == [30, 20, 10]


@pytest.mark.parametrize("first_on_server", [True, False])
def test_a_sealed_store_that_was_never_recorded_is_not_taken_for_a_later_one(served, publisher, url, first_on_server):
    first, second = (url, None) if first_on_server else (None, url)
    earlier = shutil.copytree(served.graph_folder / "versions", served.root / "earlier")
    load_amendment(using(served, first), publisher, 20)
    promote(using(served, first))
    shutil.rmtree(served.graph_folder / "versions")
    earlier.rename(served.graph_folder / "versions")
    GraphVersions(served.graph_folder).make_current(1)
    load_amendment(using(served, second), publisher, 10)
    promote(using(served, second))
    assert deadline(Graph(using(served, first).root, 2)) == 10


def test_a_server_that_lost_its_data_is_filled_again(served, publisher):
    load_amendment(served, publisher, 10)
    stores_of(served).remove(lambda _: True)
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
        wrong.setenv(remote.PASSWORD, "not-the-password")
        complaint = Command(home.root)("sync", status=1).stderr
    assert remote.PASSWORD in complaint
    files = (path.read_bytes() for path in home.root.rglob("*") if path.is_file())
    assert not any(b"not-the-password" in text for text in (complaint.encode(), *files))
    work(Home(home.root))
    assert (statuses(home), deadline(Graph(home.root))) == (["ingested"], 30)
    relay.close()
    with pytest.raises(DocuClearError, match="cannot use the SurrealDB server at ws://127"):
        Graph(home.root)
