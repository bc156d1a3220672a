from concurrent.futures import ThreadPoolExecutor, wait

from docuclear import Table
from docuclear.customers.layout import SCHEMAS
from docuclear.customers.profiles import add_customer
from docuclear.customers.verification import verify_customers
from tests.base.totaljs.samples import INTENDED, SCHEMA, SOUND, filtered, sample_table
from tests.base.totaljs.test_files import GOLDEN, ROWS, loads, needs_golden
from tests.driving import snapshot, statuses, sync, watch
from tests.packs import write_pack
from tests.publisher import act
from tests.whole_files import read_table


def outputs(answers):
    assert [answer for answer in answers if "error" in answer] == []
    return [answer["output"]["result"] for answer in answers]


def assert_refused(flow, config, cases):
    for (message, cause), answer in zip(cases, flow(config, *(message for message, _ in cases)), strict=True):
        assert cause in answer.get("error", {}).get("error", ""), (message, answer)


def test_it_answers_as_python_does(flow, tmp_path):
    table = sample_table(tmp_path / "t.table")
    cases = [({"filters": f}, filtered(table, f).find()) for f in SOUND + [filters for filters, _ in INTENDED]]
    cases += [({"sort": key}, table.sort(key).find()) for key in ("text", "text_desc", "at_desc", "detail.by.name")]
    cases += [
        ({"operation": name, "field": field}, getattr(table, name)(field))
        for name in ("sum", "avg", "min", "max")
        for field in ("score", "detail.n", "detail.pages")
    ]
    cases += [
        ({"operation": "find2", "skip": 1, "take": 2, "fields": ["id"]}, [{"id": "r58"}, {"id": "r57"}]),
        ({"sort": ["open", "score_desc"]}, table.sort("open").sort("score_desc").find()),
        ({"operation": "count", "filters": [["search", "text", ""]]}, 0),
        ({"operation": "avg", "field": "detail.absent"}, None),
        ({"operation": "max", "field": "at"}, table.max("at")),
        ({"operation": "group", "field": "open"}, {"true": 20, "false": 40}),
        ({"operation": "group", "field": "text", "sum": "score"}, table.group("text", sum="score")),
        ({"operation": "group", "field": "text", "sum": "detail.pages"}, table.group("text", sum="detail.pages")),
    ]
    answers = outputs(flow({"root": tmp_path, "path": "t"}, *(message for message, _ in cases)))
    for (message, expected), answer in zip(cases, answers, strict=True):
        assert answer == expected, message


@needs_golden
def test_it_reads_the_golden_files(flow):
    names = ["cleaned", "edits", "escapes", "fixed-width", "types"]
    *sound, damaged = flow({"root": GOLDEN, "path": "{name}"}, *({"name": name} for name in [*names, "damaged"]))
    assert outputs(sound) == [read_table(GOLDEN / f"{name}.table") for name in names]
    assert "line 2 is damaged" in damaged["error"]["error"]


def test_what_it_inserts_and_cleans_is_read_exactly(flow, tmp_path, totaljs):
    config, path = {"root": tmp_path, "path": "{orgId}/notes", "schema": SCHEMA}, tmp_path / "acme" / "notes.table"
    insert = {"orgId": "acme", "operation": "insert", "rows": ROWS}
    assert outputs(flow(config, {"orgId": "acme"}, insert)) == [[], {"inserted": 5}]
    assert Table(path).find() == ROWS
    Table(path).where("id", "plain").remove()
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n").rstrip())
    answers = flow(config, insert | {"rows": ROWS[0]}, {"orgId": "acme", "operation": "clean"})
    assert outputs(answers) == [{"inserted": 1}, {"cleaned": 1}]
    assert loads(totaljs("return await TABLE('~' + args[0]).find().promise();", path)) == [*ROWS[1:], ROWS[0]]
    assert list(path.parent.iterdir()) == [path]


def test_a_bad_message_or_path_leaves_by_the_error_output(flow, tmp_path):
    sample_table(tmp_path / "root" / "acme" / "t.table")
    sample_table(tmp_path / "root-2" / "t.table")
    (tmp_path / "root" / "linked").symlink_to(tmp_path / "root-2")
    (tmp_path / "root" / "dangling").symlink_to(tmp_path / "nowhere")
    before, insert = snapshot(tmp_path), {"orgId": "acme", "operation": "insert", "rows": {"id": "a"}}
    cases = [(insert | {"orgId": name}, "the path needs orgId") for name in ("..", "../root-2", "/", "", None, ["a"])]
    cases += [(insert | {"orgId": name}, "outside the root") for name in ("linked", "dangling")]
    cases += [({"config": {"path": path}}, "outside the root") for path in ("../root-2/t", tmp_path / "root-2" / "t")]
    cases += [
        (insert | {"rows": [{"id": "fine"}, {"score": "many"}]}, "score takes a number"),
        (insert | {"rows": {"at": "2025-02-30"}}, "at takes a date"),
        (insert | {"rows": {"idd": "a"}}, "no column"),
        (insert | {"rows": {"text": "%7C|"}}, "holds %7C"),
        (insert | {"config": {"schema": "id:string"}}, "has the columns"),
        (insert | {"config": {"schema": "id:strng"}}, "not a column"),
        (insert | {"config": {"operation": "find"}}, "is set to find"),
        ({"orgId": "acme", "operation": "constructor"}, "not an operation"),
        ({"orgId": "acme", "filters": [["where", "id);process.exit(9", 1]]}, "no field"),
        ({"orgId": "acme", "filters": [["where", "score", "~", 1]]}, "not an operator"),
        ({"orgId": "acme", "filter": [["where", "id", "a"]]}, "give filters"),
        ({"orgId": "acme", "take": -1}, "whole number"),
    ]
    assert_refused(flow, {"root": tmp_path / "root", "path": "{orgId}/t", "schema": SCHEMA}, cases)
    assert snapshot(tmp_path) == before


def test_it_reads_a_customers_tables_and_edits_none(flow, home, publisher):
    watch(home, publisher.serve("act", act()))
    write_pack(home)
    add_customer(home, "apiary", ["BEES"], {"hives": 3, "registered": False})
    sync(home)
    folder, config = home.customers_folder / "apiary", {"root": home.customers_folder, "path": "{orgId}/{name}"}
    tables = outputs(flow(config, *({"orgId": "apiary", "name": name} for name in SCHEMAS)))
    assert tables == [read_table(folder / name) for name in SCHEMAS] and tables[1]
    (home.customers_folder / "alias.table").symlink_to(folder / "gaps.table")
    edit = {"orgId": "apiary", "operation": "insert", "name": "gaps", "rows": {"run": 9}}
    cases = [(edit | {"name": name, "operation": "clean"}, "integrity chain") for name in SCHEMAS]
    cases += [(edit, "integrity chain"), (edit | {"config": {"path": "alias"}}, "integrity chain")]
    cases += [(edit | {"orgId": "nobody", "config": {"schema": "run:number"}}, "there is no table")]
    assert_refused(flow, config, cases)
    assert verify_customers(home, ["apiary"]) == []


def test_it_seeds_a_source_that_sync_ingests_and_makes_no_other_edit(flow, home, publisher):
    row = {"sourceId": "bees", "regime": "BEES", "sourceType": "legislation", "url": publisher.serve("act", act())}
    config, seed = {"root": home.data, "path": "sources"}, {"operation": "insert", "rows": row}
    assert outputs(flow(config, seed, seed)) == [{"inserted": 1}, {"inserted": 0}]
    sync(home)
    assert statuses(home) == ["ingested"]
    assert outputs(flow(config, {"fields": ["status", "raw.title"]})) == [
        [{"status": "ingested", "raw.title": "Bees Act"}]
    ]
    before = home.ledger.path.read_bytes()
    wrong = [
        ({"status": "ingested"}, "only pending rows"),
        ({"raw": {"version": 2}}, "only pending rows"),
        ({"sourceId": "Not A Slug"}, "a sourceId is"),
        ({"regime": "A,B"}, "a regime is"),
        ({"sourceType": "rumour"}, "not a source type"),
        ({"url": "https://user:secret@example.org/"}, "no user name"),
        ({"url": "https://example.org/other"}, "exists already"),
    ]
    cases = [(seed | {"rows": [row | {"sourceId": "fine"}, row | change]}, cause) for change, cause in wrong]
    assert_refused(flow, config, [*cases, ({"operation": "clean"}, "is the ledger")])
    assert home.ledger.path.read_bytes() == before


def test_it_and_python_write_one_table_at_once_and_lose_nothing(flow, tmp_path):
    table, written = Table(tmp_path / "t.table", "id:string|n:number"), 0
    table.insert({"id": "first"})
    messages = [{"operation": "insert", "rows": {"id": "node"}}, {"operation": "clean"}] * 25
    with ThreadPoolExecutor() as pool:
        running = pool.submit(flow, {"root": tmp_path, "path": "t"}, *messages)
        while not wait([running], timeout=0.005).done:
            # The lock is not fair, so a writer that never rested could starve the other on a busy machine.
            if written < 2 * table.where("id", "node").count():
                written += table.insert({"id": "python"})
                table.update({"n": written}, all_rows=True)
    assert len(outputs(running.result())) == 50
    assert [table.where("id", name).count() for name in ("first", "node", "python")] == [1, 25, written]
