import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from docuclear import Table
from docuclear.base.errors import InputError, StoreError
from docuclear.base.totaljs.claims import claimed
from docuclear.base.totaljs.edits import rewriting
from tests.base.totaljs.samples import SCHEMA, sample_rows, sample_table
from tests.base.totaljs.test_files import ROWS, loads

FIND = "return await TABLE('~' + args[0]).find().promise();"


def test_totaljs_reads_what_each_edit_leaves(tmp_path, totaljs):
    table = Table(path := tmp_path / "new" / "t.table", SCHEMA)
    assert table.insert(ROWS) == 5
    path.chmod(0o640)
    text = "“a”|b\n— longer than it was"
    assert table.in_("id", ["plain", "a|b"]).update({"text": text, "score": "7"}) == 2
    assert table.where("id", "empty").remove() == 1
    expected = [ROWS[0] | {"text": text, "score": 7}, ROWS[2] | {"text": text, "score": 7}, *ROWS[3:]]
    assert loads(totaljs(FIND, path)) == table.find() == expected
    assert (table.clean(), table.clean()) == (1, 0)
    assert loads(totaljs(FIND, path)) == table.find() == expected
    assert (list(path.parent.iterdir()), path.stat().st_mode & 0o777) == ([path], 0o640)


def test_we_edit_what_totaljs_wrote_and_it_carries_on(tmp_path, totaljs):
    (path := tmp_path / "t.table").write_text("id:string|text:string\n")
    insert = "for (const id of args[1]) await TABLE('~' + args[0]).insert({id, text: 'x|y'}).promise();"
    totaljs(insert, path, "ab")
    Table(path).where("id", "a").update({"text": "“padded”"})
    assert [row["text"] for row in loads(totaljs(insert + FIND, path, "c"))] == ["“padded”", "x|y", "x|y"]


@pytest.mark.parametrize("content", [b"\xef\xbb\xbfid, n:Number\r\n\r\n+|a|1\r\n", b"id:string|n:number\n+|a|1"])
def test_an_insert_into_a_file_typed_by_hand_leaves_the_normal_form(tmp_path, content):
    (path := tmp_path / "t.table").write_bytes(content)
    Table(path).insert({"id": "b", "n": 2})
    assert path.read_bytes() == b"id:string|n:number\n+|a|1\n+|b|2\n"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda t: t.remove(), "There is no filter"),
        (lambda t: t.take(1).update({"score": 1}), "There is no filter"),
        (lambda t: t.insert([{"id": "ok"}, {"idd": "a"}]), "Did you mean 'id'"),
        (lambda t: t.insert([{"id": "ok"}, {"score": float("nan")}]), "score takes a number"),
        (lambda t: t.insert({"score": 2**53 + 1}), "score takes a number"),
        (lambda t: t.insert({"open": "perhaps"}), "true or false"),
        (lambda t: t.insert({"detail": object()}), "a JSON value"),
        (lambda t: t.insert({"text": "\ud83d"}), "text takes text"),
        (lambda t: t.update({"id": "%7C"}, all_rows=True), "could not read this row back"),
        (lambda t: t.update({"detail.n": 1}, all_rows=True), "Give the whole of detail"),
        (lambda t: t.where("id", "r1").clean(), "takes no filter"),
    ],
)
def test_a_refused_edit_changes_nothing(tmp_path, edit, message):
    table = sample_table(path := tmp_path / "t.table")
    before = path.read_bytes()
    with pytest.raises(InputError, match=message):
        edit(table)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_an_edit_takes_the_rows_that_the_query_would_show(tmp_path):
    table = sample_table(tmp_path / "t.table")
    assert table.where("open", True).newest_first().take(1).remove() == 1
    assert table.find() == [row for row in sample_rows() if row["id"] != "r57"]
    assert (table.remove(all_rows=True), table.find()) == (59, [])


def test_a_schema_must_be_sound_and_the_files_own(tmp_path):
    sample_table(path := tmp_path / "t.table")
    wrong = {"id:strng": "not a column", "a|a": "twice", "a" * 2000: "longer than", "id:string": "has the columns"}
    for schema, message in wrong.items():
        with pytest.raises(InputError, match=message):
            Table(path, schema)
    path.write_text("id:string(2)\n+|a |\n")
    with pytest.raises(InputError, match="fixed-width"):
        Table(path).insert({"id": "b"})


@pytest.mark.slow
def test_writers_at_once_lose_nothing(tmp_path):
    def write(name):
        table = Table(tmp_path / "t.table", "id:string|n:number")
        for n in range(8):
            table.insert([{"id": name, "n": 0}, {"id": f"{name}-gone"}])
            table.where("id", name).where("n", 0).update({"n": n + 1})
            table.where("id", f"{name}-gone").remove()
            table.clean()

    with ThreadPoolExecutor() as pool:
        list(pool.map(write, "abc"))
    assert Table(tmp_path / "t.table").group("id", sum="n") == dict.fromkeys("abc", 36)


def test_the_lock_of_a_writer_that_died_is_cleared(tmp_path):
    dying = f"import os, sys, pathlib; from {claimed.__module__} import {claimed.__name__} as lock\n"
    dying += "with lock(pathlib.Path(sys.argv[1])): os._exit(0)"
    subprocess.run([sys.executable, "-c", dying, path := tmp_path / "t.table"], check=True)
    assert [claim.name.split("@")[1] for claim in tmp_path.glob(".t.table.lock/*")] == [socket.gethostname()]
    Table(path, "id").insert({"id": "a"})
    assert list(tmp_path.iterdir()) == [path]


def test_an_append_by_totaljs_during_a_rewrite_is_kept(tmp_path):
    (path := tmp_path / "t.table").write_text("id:string\n+|a\n")
    with rewriting(path) as lines, path.open("ab", buffering=0) as outsider:
        lines[1] = b"+|b"
        outsider.write(b"+|late|...\n")
    assert Table(path).find() == [{"id": "b"}, {"id": "late"}]


def test_an_update_never_drops_text_that_totaljs_pushed_beyond_the_last_column(tmp_path):
    content = "n:number|id:string|text:string\n*|1|a%7Cb|left|right|....\n+|2|c|padded|....\n"
    (path := tmp_path / "t.table").write_text(content)
    with pytest.raises(StoreError, match="line 2 has text beyond its last column"):
        Table(path).update({"n": 3}, all_rows=True)
    assert path.read_text() == content
    assert Table(path).where("id", "c").update({"n": 3}) == 1
