import shutil

import pytest

from docuclear import Table
from docuclear.base.errors import InputError
from docuclear.customers.layout import SCHEMAS
from docuclear.customers.profiles import add_customer
from tests.driving import snapshot, statuses, sync, watch
from tests.publisher import act

EDITS = [
    lambda table: table.update({next(iter(table.columns)): "1"}, all_rows=True),
    lambda table: table.remove(all_rows=True),
    lambda table: table.clean(),
]
PENDING = {"sourceId": "bees", "regime": "BEES", "sourceType": "legislation", "url": "https://example.org/a"}


def ways_to(path, tmp_path):
    """The current folder is the file's own."""
    (link := tmp_path / f"link-to-{path.name}").symlink_to(path)
    (folder := tmp_path / f"folder-of-{path.name}").symlink_to(path.parent)
    return [path, path.name, f"../{path.parent.name}/{path.name}", link, folder / path.name]


def test_no_chained_file_is_edited_by_any_name_in_a_moved_home(home, tmp_path, monkeypatch):
    add_customer(home, "apiary", ["BEES"], {})
    root = home.root.rename(tmp_path / "moved")
    monkeypatch.chdir(folder := root / "customers" / "apiary")
    copy = shutil.copytree(folder, tmp_path / "copy")
    before = snapshot(root)
    for name in SCHEMAS:
        for path in [*ways_to(folder / name, tmp_path), copy / name]:
            for edit in [*EDITS, lambda table: table.insert({next(iter(table.columns)): "1"})]:
                with pytest.raises(InputError, match="integrity chain"):
                    edit(Table(path))
    (tmp_path / "hard.table").hardlink_to(folder / "gaps.table")
    with pytest.raises(InputError, match="hard link"):
        Table(tmp_path / "hard.table").insert({"run": 1})
    with pytest.raises(InputError, match="integrity chain"):
        Table(root / "customers" / "nobody" / "gaps.table", "run:number").insert({"run": 1})
    with pytest.raises(InputError, match=r"must end in \.table"):
        Table(root / "data" / "decisions2.nosql", "id").insert({"id": "a"})
    assert snapshot(root) == before
    assert Table(folder / "notes.table", "note").insert({"note": "ours"}) == 1


def test_the_ledger_takes_only_sound_pending_rows_by_any_name(home, tmp_path, monkeypatch):
    monkeypatch.chdir(home.data)
    for number, path in enumerate(ways_to(home.ledger.path, tmp_path)):
        row = PENDING | {"sourceId": f"s{number}"}
        assert (Table(path).insert(row), Table(path).insert(row)) == (1, 0)
        for edit in EDITS:
            with pytest.raises(InputError, match="is the ledger"):
                edit(Table(path))
    for wrong, message in [
        ({"status": "ingested"}, "only `pending` rows"),
        ({"raw": {"version": 1}}, "only `pending` rows"),
        ({"sourceId": "../up"}, "not a valid source id"),
        ({"sourceType": "rumour"}, "not a source type"),
        ({"url": ""}, "needs url"),
        ({"sourceId": "s0", "url": "https://example.org/b"}, "exists already"),
    ]:
        with pytest.raises(InputError, match=message):
            Table(home.ledger.path).insert([PENDING | {"sourceId": "fine"}, PENDING | wrong])
    assert list(home.ledger.read().sources) == ["s0", "s1", "s2", "s3", "s4"]


def test_an_inserted_source_is_ingested(home, publisher):
    Table(home.ledger.path).insert(PENDING | {"url": publisher.serve("act", act()), "status": "pending"})
    sync(home)
    assert statuses(home) == ["ingested"]
    assert Table(home.ledger.path).find("raw.title", "raw.version") == [{"raw.title": "Bees Act", "raw.version": 1}]


def test_a_ledger_row_is_read_once_though_a_crash_left_its_old_line(home, publisher):
    watch(home, publisher.serve("act", act()))
    sync(home)
    home.ledger.path.write_bytes(home.ledger.path.read_bytes().replace(b"\n-|", b"\n+|"))
    assert Table(home.ledger.path).where("raw.version", 1).group("status") == {"ingested": 1}
