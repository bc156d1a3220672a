"""A better reader is not an amendment."""

import json
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from docuclear import Graph, Timeline
from docuclear.base.clock import now
from docuclear.customers.amendments import read_changes
from docuclear.customers.profiles import add_customer
from docuclear.documents.reading import version
from docuclear.documents.reading.formats import read_document
from docuclear.home.folder import Home
from docuclear.operations.pipeline.backlog import sources_behind
from docuclear.sources.management.status import source_statuses
from docuclear.sources.versioning import documents
from tests.driving import check, statuses, sync, watch
from tests.publisher import act, page

AMENDED = act({"1": "“Keeper” means a person who keeps bees."})


@contextmanager
def an_older_release():
    """Its reader loses the last section, and garbles a word."""

    def poor_reader(data, selectors):
        document = read_document(data, selectors)
        return replace(
            document,
            provisions=tuple(replace(p, text=p.text.replace("hive", "hlve")) for p in document.provisions[:-1]),
        )

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(version, "REVISION", 0)
        patch.setattr(documents, "reader_version", version.reader_version.__wrapped__)  # past its cache
        patch.setattr(documents, "read_document", poor_reader)
        yield


@pytest.fixture
def old_home(home, publisher):
    watch(home, publisher.serve("act", act()))
    add_customer(home, "apiary", ["BEES"])
    with an_older_release():
        sync(home)
    return home


def cited(home, view):
    return Timeline(home.root).sql(f"SELECT citation, change FROM {view} ORDER BY seq").rows()


def texts(home, when):
    return [json.loads(fields)["text"] for fields in Timeline(home.root).as_of("bees", when)["fields"]]


@pytest.mark.parametrize("served", [act(), act(note="new bytes")])
def test_an_upgrade_writes_corrections_and_no_change(old_home, publisher, served):
    before = now()
    publisher.serve("act", served)
    assert sync(old_home) == {"bees": "unchanged"}
    assert (cited(old_home, "entity_changes"), read_changes(old_home, "apiary")) == ([], [])
    assert cited(old_home, "corrections") == [("section 2", "changed"), ("section 3", "added")]
    assert (statuses(old_home), sources_behind(old_home)) == (["ingested"], [])
    assert texts(old_home, before)[1:] == ["A keeper must register each hlve within 30 days."]
    assert texts(old_home, "2999-01-01") == Graph(old_home.root).provisions("bees")["text"].to_list()


@pytest.mark.parametrize("fetched_before_the_upgrade", [False, True])
def test_an_amendment_that_comes_with_an_upgrade_is_the_only_change(old_home, publisher, fetched_before_the_upgrade):
    publisher.serve("act", AMENDED)
    if fetched_before_the_upgrade:
        with an_older_release():
            check(old_home)
    sync(old_home)
    assert cited(old_home, "entity_changes") == [("section 1", "changed")]


def with_selectors(home, text):
    home.settings_path.write_text(f"[sources.bees]\n{text}")
    return Home(home.root)


def test_new_selectors_are_no_change_and_silence_what_they_ignore(home, publisher):
    def counted(visits, **options):
        return page(**options).replace(
            b"<h2>Swarms", f'<p class="tally">Read by {visits} people.</p><h2>Swarms'.encode()
        )

    watch(home, publisher.serve("page", counted(1)), source_type="guidance")
    sync(home)
    home = with_selectors(home, 'ignore = ".tally"')
    publisher.serve("page", counted(2))
    assert sync(home) == {"bees": "unchanged"}
    publisher.serve("page", counted(3, advice="You should look at each hive every week."))
    sync(home)
    publisher.serve("page", counted(4, advice="You must look at each hive every week."))
    sync(home)
    assert Timeline(home.root).query_timeline().select("materiality", "note").rows() == [
        ("notable", None),
        ("material", "should → must. Obligation added."),
    ]


def test_a_keep_selector_that_stops_matching_fails_until_it_is_corrected(home, publisher):
    home = with_selectors(home, 'keep = "main"')
    watch(home, publisher.serve("page", page()), source_type="guidance")
    sync(home)
    publisher.serve("page", page().replace(b"main>", b"article>"))
    assert sync(home) == {"bees": "failed"}
    assert "'main' matches no text" in source_statuses(home)[0].error
    assert sync(with_selectors(home, 'keep = "article"')) == {"bees": "unchanged"}
    assert cited(home, "entity_changes") == []
