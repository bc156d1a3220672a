"""No id, archive member or restored key leads out of its folder."""

import gzip
from contextlib import suppress

import pytest

from docuclear import Timeline
from docuclear.base.errors import DocuClearError, InputError, StoreError
from docuclear.base.hashing import sha256
from docuclear.customers.layout import folder_of
from docuclear.documents.reading.formats import read_document
from docuclear.home.ledger.source import checked_source
from docuclear.operations.backups.copies import fetch_copy, store_copy
from docuclear.operations.backups.repository import BackupSnapshot, Copy, copy_at
from tests.documents.eu_markups import Formex
from tests.documents.office_files import zipped
from tests.driving import sync, watch
from tests.operations.backups.helpers import backed_up, repository_of, restored
from tests.publisher import act

IDS = ["..", ".", "../../../escaped", "a/b", "a\\b", "", "a\0", "a\nb", "．．"]


def outside(home):
    return [path for path in home.root.parent.rglob("*") if not path.is_relative_to(home.root)]


@pytest.mark.parametrize("name", IDS)
def test_an_id_that_is_a_path_is_refused(home, name):
    with pytest.raises(InputError):
        checked_source(name, "BEES", "guidance", "act.xml")
    with pytest.raises(InputError):
        folder_of(home, name)
    with pytest.raises(DocuClearError):
        Timeline(home.root).as_of(name, "2030-01-01")
    assert copy_at(f"customers/{name}/20300101T000000Z-ab.tar.gz") is None


def test_a_row_appended_by_hand_with_such_an_id_writes_nothing(home):
    (home.root / "act.xml").write_bytes(act())
    watch(home, "act.xml")
    with home.ledger.path.open("a") as ledger:
        for name in ("../../../escaped", "../../../../escaped", home.root.parent / "escaped"):
            ledger.write(f"+|{name}|BEES|legislation|act.xml||pending|||\n")
    assert sync(home) == {"bees": "new"}
    assert outside(home) == []


def test_a_zip_is_read_without_writing_its_members_or_following_its_entities(tmp_path, monkeypatch):
    (inner := tmp_path / "inner").mkdir()
    monkeypatch.chdir(inner)
    m = Formex()
    text = m.act(m.article("Article 1", m.text("Kites fly.")))
    assert read_document(zipped({"../escaped.xml": text, f"{tmp_path}/escaped.txt": "x"})).provisions
    assert list(tmp_path.rglob("*")) == [inner]
    (inner / "private").write_text("Quillfeather")
    declared = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(inner / "private").as_uri()}">]>'.encode()
    for body in (act({"2": "&e;"}), text[text.index(b"<ACT") :].replace(b"Kites", b"&e;")):
        with suppress(InputError):
            assert "Quillfeather" not in repr(read_document(declared + body))


@pytest.mark.parametrize("name", ["../escaped", "a/../../escaped", "{}/escaped"])
def test_a_backup_that_names_a_path_outside_is_refused(home, tmp_path, name):
    (home.root / "act.xml").write_bytes(act())
    watch(home, "act.xml")
    sync(home)
    name, repository = name.format(tmp_path), repository_of(home)
    real = repository.snapshot(backed_up(home).snapshot)
    store_copy(repository, copy := Copy("org", real.name, "ab"), {name: b"x"})
    with pytest.raises(StoreError, match="outside the home"):
        fetch_copy(repository, copy)
    repository.location.put(f"objects/{sha256(b'x')[:2]}/{sha256(b'x')}.gz", gzip.compress(b"x"))
    for files, archive in [({name: sha256(b"x")}, []), (real.files, [name])]:
        repository.commit(BackupSnapshot(real.name, files, archive, {}))
        with pytest.raises(StoreError):
            restored(home, tmp_path / "new")
    assert list(tmp_path.rglob("escaped*")) == []
