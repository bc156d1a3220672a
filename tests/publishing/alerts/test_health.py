from datetime import timedelta

import pytest

from docuclear.base.clock import now
from docuclear.home.ledger.history import History
from docuclear.home.ledger.rows import SourceFailure
from docuclear.home.ledger.source import Source
from docuclear.sources.management.lifecycle import set_state
from tests.driving import check
from tests.publisher import Answer, act
from tests.publishing.alerts.helpers import SERVICE_FAILED, send, set_routes


def titles(hook):
    return [post["title"].removeprefix("DocuClear: ") for _, post in hook.posts]


def fail_checks(home, publisher, times):
    publisher.serve("act", Answer(404))
    for _ in range(times):
        check(home)
        send(home)


def test_a_blip_alerts_nobody(routed, publisher, hook, amend):
    fail_checks(routed, publisher, 2)
    amend(act())
    assert hook.posts == []


def test_a_source_that_stays_broken_alerts_once_then_weekly_then_on_recovery(routed, publisher, hook, amend):
    fail_checks(routed, publisher, 7)
    assert titles(hook) == ["1 source broken"]
    assert "bees, failing: " in hook.texts()[0]
    for days in (6, 8, 9):
        send(routed, now() + timedelta(days=days))
    for _ in range(2):
        amend(act())
    assert titles(hook) == ["1 source broken", "1 source still broken", "1 source recovered"]


def test_an_hour_of_failure_is_enough_and_a_failed_alert_is_retried(routed, publisher, hook):
    fail_checks(routed, publisher, 1)
    hook.down.add("team")
    later = now() + timedelta(hours=1)
    assert send(routed, later) == [f"alert route team: {SERVICE_FAILED}"]
    hook.down.clear()
    send(routed, later)
    assert titles(hook) == ["1 source broken"]


def test_a_source_that_nothing_checks_alerts(routed, hook, monkeypatch):
    monkeypatch.setattr("docuclear.sources.management.status.now", lambda: now() + timedelta(days=1))
    for hours in (24, 25):
        send(routed, now() + timedelta(hours=hours))
    (text,) = hook.texts()
    assert "bees, overdue" in text


@pytest.mark.parametrize("state", ["paused", "retired"])
def test_a_source_that_is_no_longer_watched_is_neither_broken_nor_recovered(routed, publisher, hook, state):
    fail_checks(routed, publisher, 5)
    set_state(routed, ["bees"], state)
    send(routed, now() + timedelta(days=8))
    assert titles(hook) == ["1 source broken"]


def test_an_outage_is_one_short_message_and_stragglers_wait(routed, hook):
    def fail(numbers):
        with routed.ledger.update() as snapshot:
            for number in numbers:
                history = History(Source(f"s{number}", "BEES", "guidance", f"http://127.0.0.1/{number}"))
                for _ in range(5):
                    history.fail(SourceFailure("check", f"no route to host {number}", 1), now())
                snapshot.sources[history.source.id] = history

    fail(range(1000))
    send(routed, at := now())
    fail(range(1000, 1003))
    send(routed, at + timedelta(minutes=5))
    assert titles(hook) == ["1,000 sources broken"]
    assert len(hook.texts()[0]) < 600
    send(routed, at + timedelta(hours=1))
    assert titles(hook)[1:] == ["3 sources broken; 1,000 sources still broken"]


def test_a_cause_that_is_reworded_is_not_news_to_a_recipient_who_had_it(routed, publisher, mailbox):
    set_routes(routed, mail=mailbox.url("gone@example.org,here@example.org"))
    mailbox.unknown.add("gone@example.org")
    fail_checks(routed, publisher, 5)
    publisher.serve("act", Answer(410))
    check(routed)
    send(routed)
    assert len(mailbox.mails) == 1


def test_a_dead_mailbox_does_not_hide_a_second_breakdown_from_the_others(routed, publisher, mailbox):
    set_routes(routed, mail=mailbox.url("gone@example.org,here@example.org"))
    mailbox.unknown.add("gone@example.org")
    for days in (1, 2):
        for answer in (Answer(404), act()):
            publisher.serve("act", answer)
            check(routed)
            for hours in (0, 1, 2):
                send(routed, now() + timedelta(days=days, hours=hours))
    assert [mail["Subject"] for _, mail in mailbox.mails] == ["DocuClear: 1 source broken"] * 2
