"""Syncing and importing, and every question about the law, on one home that has seen an amendment."""

import msgspec
import polars as pl
import pytest

from docuclear import Graph, Timeline
from docuclear.api import graph, timeline
from docuclear.api.files import diff_files, extract_file
from docuclear.api.importing import import_files
from docuclear.api.progress import Observer
from docuclear.api.provenance import export_provenance, get_provenance
from docuclear.api.report import build_report
from docuclear.api.sources import add_source
from docuclear.api.status import get_status, list_stage_problems
from docuclear.api.syncing import AmendedSource, sync
from docuclear.api.texts import get_text
from docuclear.base.errors import InputError
from docuclear.home.folder import Home
from tests.api.calling import ORCHESTRATOR, actors, prints_nothing  # noqa: F401
from tests.driving import snapshot
from tests.publisher import SECTIONS, act

pytestmark = pytest.mark.pipeline
NEW_WORDING = "A keeper must register each hive within 10 days."
DELTA = {"text": {"from": SECTIONS["2"], "to": NEW_WORDING}}


class Stages(Observer):
    def __init__(self):
        self.finished = []

    def stage_finished(self, stage, results):
        self.finished.append(stage)


@pytest.fixture(scope="module")
def synced(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("home"))
    (old := home.root / "old.xml").write_bytes(act())
    (home.root / "new.xml").write_bytes(act({"2": NEW_WORDING}))
    add_source(home, "new.xml", source_id="bees", regime="BEES", source_type="legislation", actor="ada")
    imported = import_files(home, NoRuns(), "bees", [old], dates=["2020-01-01"], actor="bob")
    return home, imported, sync(home, ORCHESTRATOR, observer=(stages := Stages()), actor="cy"), stages.finished


class NoRuns:
    """Leaves the work for the `sync` that follows."""

    def run_backlog(self, *_, **__):
        pass


@pytest.fixture
def home(synced):
    return synced[0]


def test_an_import_and_a_sync_report_their_work_and_name_their_actors(synced):
    home, imported, report, stages = synced
    assert ([file.version for file in imported.versions], imported.errors) == ([1], [])
    assert (report.counts["changed"], report.amended, report.errors) == (1, [AmendedSource("bees", 1, 1)], [])
    assert stages[0] == "check" and "graph_version" in stages
    assert actors(home) == [("add", "ada"), ("import", "bob"), ("promotion", "cy")]
    assert [decision.actor for decision in get_provenance(home, "bees").decisions] == ["ada", "bob"]


def test_an_idle_sync_writes_nothing(home):
    assert build_report(home, actor="ada").changes == 1
    before = snapshot(home.root)
    assert sync(home, ORCHESTRATOR, actor="ada").counts["unchanged"] == 1
    assert snapshot(home.root) == before
    assert list_stage_problems(home, ORCHESTRATOR) == []
    assert [(row.health, row.version, row.problems) for row in get_status(home, ORCHESTRATOR).sources] == [
        ("ok", 2, ())
    ]


def test_the_records_have_the_columns_of_the_notebook_api_and_fit_their_types(home):
    stored, sealed = Timeline(home.root), Graph(home.root)
    for records, frame in [
        (timeline.list_changes(home), stored.query_timeline()),
        (timeline.list_net_changes(home, "bees", since="2020-06-01"), stored.diff("bees", "2020-06-01", "2999-01-01")),
        (timeline.get_history(home, "bees", "s 2"), stored.history("bees", "s 2")),
        (timeline.get_series(home, "bees", "text"), stored.series("bees", "text")),
        (graph.list_obligations(home, party="keeper").obligations, sealed.obligations("keeper")),
        (graph.find_impact(home, "bees", "s 2"), sealed.impact("bees", "s 2")),
        (get_text(home, "bees").references, sealed.references_from("bees")),
    ]:
        assert (list(records[0].__struct_fields__), len(records)) == (frame.columns, frame.height)
        assert msgspec.json.decode(msgspec.json.encode(records), type=list[type(records[0])]) == records


def test_every_way_of_asking_gives_the_same_change(home):
    for changes in (
        timeline.list_changes(home, "bees", unit="s 2"),
        timeline.list_net_changes(home, "bees", since="2020-06-01"),
        timeline.get_history(home, "bees", "s 2")[1:],
        diff_files(home.root / "old.xml", home.root / "new.xml"),
    ):
        assert [(change.citation, change.delta) for change in changes] == [("section 2", DELTA)]
    texts = [get_text(home, "bees", "s 2", as_of=day).provisions[0].text for day in ("2020-06-01", None)]
    assert texts == [SECTIONS["2"], NEW_WORDING]
    assert extract_file(home.root / "new.xml").provisions[1].text == NEW_WORDING


def test_exports_count_the_rows_that_they_save(home, tmp_path):
    assert timeline.export_changes(home, tmp_path / "all.parquet") == pl.read_parquet(tmp_path / "all.parquet").height
    assert timeline.export_net_changes(home, tmp_path / "net.csv", "bees", since="2020-06-01") == 1
    assert NEW_WORDING in (tmp_path / "net.csv").read_text(encoding="utf-8-sig")
    assert export_provenance(home, tmp_path / "ledger.table") == 2


def test_missing_or_excessive_input_is_refused(home):
    with pytest.raises(InputError, match="from 1 to 10"):
        graph.find_impact(home, "bees", "s 2", depth=11)
    with pytest.raises(InputError, match="No provision or row of bees was named"):
        timeline.get_history(home, "bees")
    with pytest.raises(InputError, match="No file"):
        import_files(home, ORCHESTRATOR, "bees", [], actor="ada")
