import shutil

import polars as pl
import pytest

from docuclear import Timeline
from docuclear.customers.profiles import add_customer
from docuclear.operations.doctor.examination import examine
from docuclear.sources.management.importing import import_versions
from tests.driving import snapshot, sync, watch, work
from tests.law.judging.test_rulings import CALM, CAREFUL, MATERIAL, NOISE, see
from tests.law.timeline.test_reader_upgrade import AMENDED, an_older_release
from tests.publisher import act
from tests.survival import scenario
from tests.tracking import FEE, Tracked, fee


def rewrite(path, column, old, new):
    frame = pl.read_parquet(path.read_bytes()).with_columns(pl.col(column).str.replace_all(old, new))
    with path.open("wb") as file:
        frame.write_parquet(file)


def newest(folder, store):
    return max(folder.glob(f"{store}-*"))


DAMAGE = {
    "no manifest": lambda folder: (folder / "manifest.json").unlink(),
    "a torn manifest": lambda folder: (folder / "manifest.json").write_text("{"),
    "a lost file": lambda folder: newest(folder, "entities").unlink(),
    "a torn file": lambda folder: newest(folder, "changes").write_bytes(b"PAR1"),
    "an edited state": lambda folder: rewrite(newest(folder, "state"), "fields", "hive", "nest"),
    "an edited delta": lambda folder: rewrite(newest(folder, "changes"), "delta", "14", "15"),
    "an edited materiality": lambda folder: rewrite(newest(folder, "changes"), "materiality", "material", "notable"),
}


def test_each_kind_of_damage_is_rebuilt_exactly_and_the_old_files_are_kept(worked):
    expected, folder = scenario.contents(worked.root), worked.timeline_folder / "bees"
    for name, damage in DAMAGE.items():
        damage(folder)
        old = sorted(snapshot(folder).values())
        (finding,) = examine(worked, repair=True)
        assert finding.repaired, name
        assert sorted(snapshot(worked.root / finding.fix.split()[-1].removesuffix(".")).values()) == old
        assert scenario.contents(worked.root) == expected


def test_sync_does_not_write_over_what_is_left_of_a_timeline(worked):
    (worked.timeline_folder / "bees" / "manifest.json").unlink()
    remains = snapshot(worked.timeline_folder)
    sync(worked, failing=["bees"])
    assert "docuclear doctor" in worked.ledger.read().history("bees").failed.failure.error
    assert snapshot(worked.timeline_folder) == remains
    assert [finding.repaired for finding in examine(worked, repair=True)] == [True]
    sync(worked)
    assert worked.ledger.read().history("bees").status == "ingested"


@pytest.mark.parametrize("has_customer", [True, False])
def test_corrections_cannot_be_rebuilt_so_ids_may_move_only_if_nobody_holds_them(home, publisher, has_customer):
    watch(home, publisher.serve("act", act()))
    if has_customer:
        add_customer(home, "apiary", ["BEES"])
    with an_older_release():
        sync(home)
    publisher.serve("act", AMENDED)
    sync(home)
    assert examine(home, repair=False) == []
    newest(home.timeline_folder / "bees", "state").unlink()
    before = snapshot(home.root)
    (finding,) = examine(home, repair=True)
    assert finding.repaired != has_customer
    if has_customer:
        assert "what customers were told" in finding.problem
        assert snapshot(home.root) == before


def test_nothing_is_rebuilt_while_a_customer_does_not_verify(worked):
    (worked.customers_folder / "apiary" / "changes.table").write_text("")
    shutil.rmtree(worked.timeline_folder / "bees")
    assert [(f.store, f.repaired) for f in examine(worked, repair=True)] == [("timeline", False), ("customers", False)]


def rebuilds_exactly(home):
    expected = Timeline(home.root).query_timeline()
    assert expected.height and examine(home, repair=False) == []
    shutil.rmtree(home.timeline_folder)
    assert all(finding.repaired for finding in examine(home, repair=True))
    return Timeline(home.root).query_timeline().equals(expected)


def test_imported_history_keeps_its_place_in_the_numbering(home, publisher, tmp_path):
    watch(home, publisher.serve("act", act()))
    add_customer(home, "apiary", ["BEES"])
    sync(home)
    (tmp_path / "old").write_bytes(act({"3": None, "7": "A keeper must pay a levy."}))
    import_versions(home, "bees", [tmp_path / "old"], ["2020-01-01"])
    work(home)
    publisher.serve("act", AMENDED)
    sync(home)
    assert rebuilds_exactly(home)


def test_logged_rulings_are_repeated_and_the_judge_is_not_asked(home, publisher, model):
    add_customer(home, "apiary", ["BEES"])
    model.answers += [NOISE, MATERIAL]
    see(home, publisher, CALM, CAREFUL, "You should inspect each hive and frame with care.")
    assert rebuilds_exactly(home) and len(model.requests) == 2


def test_a_tracker_with_small_moves_and_an_edited_file_is_rebuilt(home, publisher):
    tracked = Tracked(home, publisher)
    tracked.see(fee(40), fee(41), fee(50))
    tracked.declare(FEE + "  note: {select: i, type: text}\n")
    tracked.see(fee(60, "<i>new</i>"), fee(61, "<i>newer</i>"))
    first, _, *later = home.ledger.read().history("fees").in_order  # the second still holds the old schema
    for row in (first, *later):
        home.archive.path(row.raw.document.ref).unlink()
    assert [f.problem for f in examine(home, repair=True) if not f.repaired] == []
    assert rebuilds_exactly(home)
