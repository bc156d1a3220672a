"""Adding and managing sources, as another interface would: no terminal, no current folder, and a named actor."""

import msgspec
import pytest

from docuclear.api import importing
from docuclear.api.holds import accept_held_page, preview_held_page, undo_accept
from docuclear.api.lifecycle import pause_sources, repoint_source, resume_sources, retire_sources
from docuclear.api.sources import SourceSettings, add_source, add_source_list, create_home, retry_sources
from docuclear.api.status import get_status
from docuclear.api.trackers import try_tracker
from docuclear.base.clock import now
from docuclear.base.errors import FetchError, InputError
from docuclear.home.decisions import decision_log_problems
from docuclear.home.folder import Home
from tests.api.calling import ORCHESTRATOR, actors, decisions, prints_nothing  # noqa: F401
from tests.driving import check
from tests.publisher import Answer, act

STUB = act({"1": "Spent.", "2": None, "3": None})


def add(home, address, source_id="bees", actor="ada", **options):
    kind = {"regime": "BEES", "source_type": "legislation"}
    return add_source(home, address, source_id=source_id, **kind, actor=actor, **options)


def test_adding_records_the_actor_and_no_address(home):
    added = add(home, "http://127.0.0.1/act?token=dummy-secret-0123456789")
    assert (added.ids, added.warnings) == (["bees"], [])
    assert [(entry["actor"], entry["detail"]) for entry in decisions(home)] == [("ada", {"sourceIds": ["bees"]})]
    assert b"dummy-secret" not in msgspec.json.encode(added)
    assert decision_log_problems(home) == []


def test_a_list_is_one_entry_and_adding_it_again_is_none(home):
    path = home.root / "list.csv"
    path.write_text("id,regime,type,url,owner\na,R,guidance,http://127.0.0.1/a,x\nb,R,guidance,http://127.0.0.1/a,y\n")
    unread, same_address = add_source_list(home, path, actor="ada").warnings
    assert "owner" in unread and "b has the same address and regime as a" in same_address
    assert add_source_list(home, path, actor="bob").ids == []
    assert [(entry["actor"], entry["detail"]) for entry in decisions(home)] == [("ada", {"sourceIds": ["a", "b"]})]


def test_a_new_home_logs_only_the_sources_that_it_gains(tmp_path):
    home = Home(tmp_path / "new")
    assert (create_home(home, actor="ada").ids, home.exists, decisions(home)) == ([], True, [])
    added = create_home(home, starter=True, actor="bob").ids  # it fetches nothing
    assert create_home(home, starter=True, actor="cy").ids == []
    assert [(entry["actor"], entry["detail"]) for entry in decisions(home)] == [("bob", {"sourceIds": added})]


def test_a_path_is_relative_to_the_home_and_not_to_the_current_folder(home, tmp_path, monkeypatch):
    (home.root / "act.xml").write_bytes(act())
    (tmp_path / "other.xml").write_bytes(act())
    monkeypatch.chdir(tmp_path)
    assert add(home, "act.xml").sources[0].url == "act.xml"
    with pytest.raises(InputError, match="no such file"):
        repoint_source(home, "bees", "other.xml", actor="ada")
    assert repoint_source(home, "bees", "other.xml", relative_to=tmp_path, actor="ada").changed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"actor": " "}, "actor's name"),
        ({"settings": SourceSettings(check_every_minutes=0)}, "time between checks"),
        ({"settings": SourceSettings(check_every_minutes=float("nan"))}, "time between checks"),
        ({"settings": SourceSettings(match="x")}, "--discover"),
        ({"settings": SourceSettings(keep="a[")}, "CSS selector"),
        ({"needs_history": True}, "--history works for"),
    ],
)
def test_bad_input_makes_no_home(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        add(Home(tmp_path / "new"), "http://127.0.0.1/act", **options)
    assert not (tmp_path / "new").exists()


def test_a_retry_is_logged_only_if_it_changes_the_queue(home, publisher):
    add(home, publisher.serve("act", Answer(404)))
    assert retry_sources(home, actor="early").requeued == []
    check(home)
    assert get_status(home, ORCHESTRATOR).sources[0].health == "failing"
    assert [retry_sources(home, actor=actor).requeued for actor in ("bob", "again")] == [["bees"], ["bees"]]
    assert actors(home) == [("add", "ada"), ("retry", "bob")]


def test_each_change_of_state_or_address_names_its_actor(home):
    add(home, "http://127.0.0.1/act")
    for use_case, actor in (pause_sources, "bob"), (resume_sources, "cy"), (retire_sources, "di"):
        assert use_case(home, ["bees"], actor=actor).source_ids == ["bees"]
        assert use_case(home, ["bees"], actor="again").source_ids == []
    moves = [repoint_source(home, "bees", "http://127.0.0.1/new", actor=actor) for actor in ("ed", "again")]
    assert [(move.changed, move.state) for move in moves] == [(True, "retired"), (False, "retired")]
    assert [actor for _, actor in actors(home)] == ["ada", "bob", "cy", "di", "ed"]
    with pytest.raises(InputError, match="No source was named"):
        pause_sources(home, [], actor="ada")


def test_only_the_text_that_was_previewed_is_accepted(home, publisher):
    add(home, publisher.serve("act", act()))
    check(home)

    def hold(content):
        publisher.serve("act", content)
        assert check(home) == {"bees": "failed"}
        return preview_held_page(home, "bees")

    stale = hold(act({"1": "Gone.", "2": None, "3": None}))
    page = hold(STUB)
    assert (page.change_counts, page.notice) == ({"added": 0, "changed": 1, "removed": 2}, None)
    with pytest.raises(InputError, match="has just changed"):
        accept_held_page(home, "bees", fingerprint=stale.fingerprint, actor="bob")
    hold(STUB + b"<!-- the same words in other bytes -->")
    assert accept_held_page(home, "bees", fingerprint=page.fingerprint, actor="bob").version == 2
    assert undo_accept(home, "bees", dry_run=True, actor="only looks").withdrawn == [2]
    assert undo_accept(home, "bees", actor="cy").version == 3
    assert [entry for entry in actors(home) if entry[0] != "hold"] == [
        ("add", "ada"),
        ("accept", "bob"),
        ("withdrawal", "cy"),
    ]


def test_a_history_that_fails_midway_keeps_what_was_loaded_and_says_how_to_go_on(home, monkeypatch):
    def load(home, source_id, accept):
        assert home.actor == "bob"
        yield from [
            importing.ImportedFile("newer", now(), 0),
            "One is not served.",
            importing.ImportedFile("older", now(), -1),
        ]
        raise FetchError("The publisher stopped answering.")

    monkeypatch.setattr(importing, "load_earlier_versions", load)  # the real one asks the real publisher
    add(home, "https://www.legislation.gov.uk/ukpga/2018/12", needs_history=True)
    report = importing.import_history(home, ORCHESTRATOR, "bees", actor="bob")
    assert ([file.file for file in report.versions], report.warnings) == (["older", "newer"], ["One is not served."])
    assert report.errors == [
        "The publisher stopped answering. Run `docuclear import bees --history` to go on from here."
    ]


def test_a_tracker_is_tried_with_no_home(tmp_path, publisher):
    address = publisher.serve("fees", b'{"fee": 40}')
    file = tmp_path / "fees.yaml"
    file.write_text(f"url: {address}\nregime: FEES\nfields:\n  fee: {{select: $.fee, type: number}}\n")
    trial = try_tracker(Home(tmp_path / "none"), file)
    assert ([record.fields for record in trial.records], trial.identity) == ([{"fee": 40}], None)
    assert not (tmp_path / "none").exists()
