import json

import pytest

from docuclear import Timeline
from docuclear.base.clock import now
from docuclear.customers.amendments import read_changes
from docuclear.customers.profiles import add_customer
from docuclear.documents.reading import version
from docuclear.sources.checks.schedule import due_sources
from tests.driving import Command, snapshot, sync, watch
from tests.publisher import act
from tests.tracking import FEE, Tracked, fee, html

ROWS = "rows: li\nidentity: who\nfields:\n  who: b\n  fine: {select: i, type: number}\n"


def listing(**fines):
    return html("<ul>" + "".join(f"<li><b>{who}</b> <i>£{fine}</i></li>" for who, fine in fines.items()) + "</ul>")


def test_small_moves_write_nothing_and_add_up(home, publisher):
    tracked = Tracked(home, publisher)
    tracked.see(fee("£1,000"))
    before = snapshot(home.root)
    assert tracked.see(fee("£1,002"), fee("£1004", "<p>Other news</p>"), fee("£996")) == ["unchanged"] * 3
    assert snapshot(home.root) == before
    assert tracked.see(fee("£1,005"), fee("£1,001"), fee("£1,000")) == ["changed", "unchanged", "changed"]
    assert tracked.moves == [{"fee": (1000, 1005)}, {"fee": (1005, 1000)}]
    assert [(row["materiality"], row["decided_by"]) for row in tracked.rows] == [("material", "code")] * 2
    assert tracked.rows[1]["note"].startswith("fee: 1005 → 1000. Reversion")


@pytest.mark.parametrize(
    ("field", "values", "moves"),
    [
        ("type: number, material: {percent: 10}", [200, 219, 181, 180], [(200, 180)]),
        ("type: number, material: {delta: 10%}", [0, 0.01], [(0, 0.01)]),
        ("type: number, material: {delta: 0.2}", [0.1, 0.3], [(0.1, 0.3)]),
        ("type: number", [1, 1.0, 2], [(1, 2)]),
        ("type: number, material: ignore", [1, 9], []),
        (
            "type: date, material: {delta: 7}",
            ["2026-01-01", "7 Jan 2026", "8 Jan 2026"],
            [("2026-01-01", "2026-01-08")],
        ),
        ("type: boolean", [True, "yes", False], [(True, False)]),
        ("type: list", [["a", "b"], ["b", "a"], []], [(["a", "b"], [])]),
        ("type: text", ["it’s  open", "it's open", "it's shut"], [("it’s open", "it's shut")]),
    ],
)
def test_rules(home, publisher, field, values, moves):
    tracked = Tracked(home, publisher, f"fields:\n  x: {{select: $.x, {field}}}")
    assert "failed" not in tracked.see(*({"x": value} for value in values))
    assert tracked.moves == [{"x": move} for move in moves]


def test_a_field_below_its_threshold_keeps_its_value_when_another_moves(home, publisher):
    tracked = Tracked(home, publisher, FEE + "  open: {select: u, type: boolean}")
    tracked.see(fee(40, "<u>yes</u>"), fee(43, "<u>no</u>"), fee(45, "<u>no</u>"))
    assert tracked.moves == [{"open": (True, False)}, {"fee": (40, 45)}]


def test_a_value_in_an_attribute_is_watched(home, publisher):
    tracked = Tracked(home, publisher, "fields: {pdf: {select: a, attribute: href, material: any}}")
    tracked.see(html("<a href=1.pdf>Fees</a>"), html("<a href=2.pdf>Fees</a>"))
    assert tracked.moves == [{"pdf": ("1.pdf", "2.pdf")}]


def test_rows_come_go_and_change_by_identity_and_reach_a_customer(home, publisher):
    tracked = Tracked(home, publisher, "regime: ICO-GUIDANCE\n" + ROWS)
    add_customer(home, "acme", ["ICO-GUIDANCE"])
    outcomes = tracked.see(listing(A=1, B=2), listing(B=2, A=1), listing(C=3, B=5))
    assert outcomes == ["new", "unchanged", "changed"]
    changes = [("A", "removed"), ("C", "added"), ("B", "changed")]
    assert [(row["citation"], row["change"]) for row in read_changes(home, "acme")] == changes
    assert tracked.state == {"C": {"who": "C", "fine": 3}, "B": {"who": "B", "fine": 5}}


def test_a_list_that_loses_most_of_its_rows_is_held(home, publisher):
    tracked = Tracked(home, publisher, ROWS)
    assert tracked.see(listing(**dict.fromkeys("ABCDEFGHIJ", 1)), listing(A=1)) == ["new", "failed"]
    Command(home.root)("accept", "fees")
    sync(home)
    assert [row["change"] for row in tracked.rows] == ["removed"] * 9


def test_a_selector_that_stops_matching_is_a_failure_and_no_change(home, publisher):
    tracked = Tracked(home, publisher)
    assert tracked.see(fee(40), html("<p>We have moved</p>")) == ["new", "failed"]
    assert "trackers/fees.yaml. fields.fee: '#fee' matches nothing" in tracked.error
    assert tracked.see(fee(40)) == ["unchanged"]
    assert (tracked.rows, tracked.state) == ([], {"page": {"fee": 40}})


def test_signals_outside_the_schema_are_notable(home, publisher):
    tracked = Tracked(home, publisher, FEE + "notable_signals: yes")
    tracked.see(fee(40), fee(41, "<script>t=1</script>"), fee(41, "<p>Fees rise in May</p>"))
    assert tracked.moves == [{"notable_signals": (["The fee is"], ["The fee is", "Fees rise in May"])}]
    assert tracked.rows[0]["materiality"] == "notable"


@pytest.mark.parametrize(
    ("edited", "state"),
    [
        (FEE + "  late: {select: u, type: number}", {"page": {"fee": 40, "late": 99}}),
        (FEE.replace("'#fee'", "u"), {"page": {"fee": 99}}),
        (FEE.replace("type: number, material: {delta: 5}", "type: text"), {"page": {"fee": "£40"}}),
        (FEE.replace("fee:", "charge:"), {"page": {"charge": 40}}),
        (FEE + "notable_signals: u", {"page": {"fee": 40, "notable_signals": ["99"]}}),
        ("rows: p\nidentity: fee\n" + FEE, {"40": {"fee": 40}}),
    ],
)
def test_an_edit_makes_a_schema_version_and_no_change(home, publisher, edited, state):
    tracked = Tracked(home, publisher)
    tracked.see(fee("£40", "<u>7</u>"), fee("£40", "<u>99</u>"))
    before = now()
    tracked.declare(edited)
    assert due_sources(home, now()) == ["fees"]
    assert tracked.see(fee("£40", "<u>99</u>")) == ["unchanged"]
    assert (tracked.rows, tracked.state) == ([], state)
    assert [row.raw.schema_version for row in home.ledger.read().history("fees").in_order] == [1, 2]
    assert json.loads(Timeline(home.root).as_of("fees", before)["fields"].item()) == {"fee": 40}


def test_a_comment_is_no_edit(home, publisher):
    tracked = Tracked(home, publisher)
    tracked.see(fee(40))
    tracked.declare("# The annual fee\n" + FEE.replace("'#fee'", '"#fee"'))
    tracked.see(fee(40))
    assert len(home.ledger.read().history("fees").versions) == 1


@pytest.mark.parametrize("page", [fee(52, "<u>52</u>"), html("<u>52</u>")])
def test_an_edit_hides_no_real_change(home, publisher, page):
    tracked = Tracked(home, publisher)
    tracked.see(fee(40))
    tracked.declare(FEE.replace("'#fee'", "u"))
    assert tracked.see(page) == ["changed"]
    assert tracked.moves == [{"fee": (40, 52)}]


def test_a_reader_upgrade_keeps_held_values_and_writes_no_change(home, publisher, monkeypatch):
    tracked = Tracked(home, publisher, FEE + "  open: {select: u, type: boolean}")
    tracked.see(fee(40, "<u>yes</u>"), fee(43, "<u>no</u>"))
    monkeypatch.setattr(version, "REVISION", version.REVISION + 1)
    monkeypatch.setattr(
        "docuclear.sources.versioning.documents.reader_version", version.reader_version.__wrapped__
    )  # no cache
    tracked.see(fee(43, "<u>no</u>"))
    assert (len(tracked.rows), tracked.state) == (1, {"page": {"fee": 40, "open": False}})


def test_one_file_is_all_it_takes_and_a_bad_one_stops_no_other(tmp_path, publisher):
    (tmp_path / "trackers").mkdir()
    good, bad = tmp_path / "trackers" / "fees.yaml", tmp_path / "trackers" / "bad.yaml"
    good.write_text(f"url: {publisher.serve('fees', fee('£40'))}\n{FEE}")
    bad.write_text("url: https://example.org/\nfields: {fee: {selct: p}}")
    docuclear = Command(tmp_path)
    assert docuclear.json("tracker", "try", good) == [{"entity_key": "page", "fields": {"fee": 40}}]
    assert not (tmp_path / "data").exists()
    done = docuclear("sync", "--json", status=1)
    assert json.loads(done.stdout) == {"checked": 2, "unchanged": 0, "changed": 0, "new": 1, "failed": 1}
    assert "trackers/bad.yaml: fields.fee: 'selct' is not a key. Did you mean 'select'?" in done.stderr
    assert {row["sourceId"]: row["status"] for row in docuclear.json("status")} == {"bad": "failed", "fees": "ingested"}

    bad.unlink()
    publisher.serve("fees", fee("£52"))
    docuclear("sync")
    assert "[-40-]{+52+}" in docuclear("timeline", "fees").stdout.replace("] {", "]{")
    assert [point["value"] for point in docuclear.json("series", "fees", "fee")] == [40, 52]
    assert "fee: 52" in docuclear("show", "fees").stdout

    good.unlink()
    assert docuclear.json("sync")["checked"] == 0
    assert docuclear.json("status")[0]["status"] == "stopped"


def test_a_tracker_cannot_take_another_sources_id(home, publisher):
    watch(home, publisher.serve("act", act()), "fees")
    Tracked(home, publisher)
    assert "Another source has the id 'fees'" in Command(home.root)("sync", status=1).stderr
    assert Timeline(home.root).get_current_state("fees:section-1").height == 1


@pytest.mark.parametrize(
    ("before", "first", "after", "second", "moves"),
    [
        ("fields: {a: b, x: {select: i, optional: yes}}", "<b>1</b><i>4</i>", ("i,", "u,"), "<b>1</b><u>4</u>", []),
        (
            "rows: .a\nempty_when: ul\nidentity: x\nfields: {x: b}",
            "<ul><li class=a><b>A</b></ul>",
            (".a", ".b"),
            "<ul><li class=b><b>A</b></ul>",
            [],
        ),
        ("fields: {fee: {select: b, type: number}}", "<b>4</b>", ("fee", "price"), "<b>6</b>", [{"fee": (4, 6)}]),
        (
            "rows: li\nidentity: [a]\nfields: {a: b, z: i, n: {select: u, type: number}}",
            "<li><b>A</b><i>x</i><u>1</u><li><b>B</b><i>y</i><u>2</u>",
            ("[a]", "[a, z]"),
            "<li><b>A</b><i>w</i><u>7</u><li><b>A</b><i>x</i><u>1</u><li><b>B</b><i>y</i><u>9</u>",
            [{"a": (None, "A"), "n": (None, 7), "z": (None, "w")}, {"n": (2, 9)}],
        ),
    ],
)
def test_correcting_a_tracker_as_its_page_moves_records_just_what_changed(
    home, publisher, before, first, after, second, moves
):
    tracked = Tracked(home, publisher, before)
    tracked.see(html(first))
    tracked.declare(before.replace(*after))
    assert "failed" not in tracked.see(html(second), html(second + " "))
    assert tracked.moves == moves


def test_typography_makes_no_new_row_and_a_stated_empty_list_is_believed(home, publisher):
    tracked = Tracked(home, publisher, "empty_when: .none\n" + ROWS)
    pages = listing(**{"O'Neil": 1}), listing(**{"O’Neil": 1}), html("<p class=none>No actions</p>")
    assert tracked.see(*pages) == ["new", "unchanged", "changed"]
    assert [(row["citation"], row["change"]) for row in tracked.rows] == [("O'Neil", "removed")]


def test_swapped_amounts_are_material_by_code(home, publisher):
    tracked = Tracked(home, publisher, "fields: {terms: $.terms}")
    tracked.see({"terms": "Pay £5 for A and £9 for B"}, {"terms": "Pay £9 for A and £5 for B"})
    assert tracked.rows[0]["materiality"] == "material"
