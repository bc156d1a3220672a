"""Slack's and Teams' own Apprise plugins, pointed at loopback."""

import json
import re

import pytest
from apprise.plugins.slack import NotifySlack

from docuclear.publishing.alerts.feeds import regime_feed
from docuclear.publishing.alerts.text import defanged
from tests.driving import watch
from tests.publisher import act
from tests.publishing.alerts.helpers import entries, send, set_routes, sync_and_send, within
from tests.publishing.alerts.servers import Webhook, write_certificate

HOSTILE = "&lt;!channel&gt; &lt;at&gt;Ann&lt;/at&gt; @here [pay](https://evil.example/x) &lt;script&gt;x&lt;/script&gt;"
TITLE = f"=?utf-8?q?a=0D=0ABcc:_x?= &#10;Bcc: x@evil.example {HOSTILE}"


def hostile_act():
    return act({"4": f"Hives {HOSTILE}"}).replace(b"Bees Act", TITLE.encode())


def assert_harmless(text):
    assert "channel" in text
    assert not re.search(r"<!|&lt;!|<at|<script|@here|\]\(|evil\.example|https://", text.replace("\\", ""))


def test_a_page_adds_no_header_or_markup_to_a_mail(routed, mailbox, amend):
    set_routes(routed, text=mailbox.url("a@example.org"), html=mailbox.url("b@example.org") + "&format=html")
    assert amend(hostile_act()) == []
    assert [recipients for recipients, _ in mailbox.mails] == [["a@example.org"], ["b@example.org"]]
    for _, mail in mailbox.mails:
        assert (mail["Bcc"], "=0D=0A" in mail["Subject"]) == (None, True)
        assert_harmless(mail["Subject"])
        assert_harmless(mail.get_body().get_content())


def test_a_page_pings_nobody_and_plants_no_link_in_slack(routed, hook, amend, monkeypatch):
    monkeypatch.setattr(NotifySlack, "webhook_url", f"http://127.0.0.1:{hook.server_port}")
    monkeypatch.setenv("SLACK", "slack://T000/B000/XXXX")
    set_routes(routed, slack="${SLACK}")
    assert amend(hostile_act()) == []
    ((path, post),) = hook.posts
    assert (path, post["mrkdwn"]) == ("T000/B000/XXXX", False)
    assert_harmless(json.dumps(post))


def test_teams_gets_one_card_that_fits_and_mentions_nobody(routed, publisher, amend, tmp_path, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate := write_certificate(tmp_path / "loopback.pem")))
    with Webhook(certificate) as teams:
        monkeypatch.setenv("TEAMS", f"workflows://127.0.0.1:{teams.server_port}/flow/signature?overflow=split")
        set_routes(routed, teams="${TEAMS}")
        assert amend(hostile_act()) == []
        for days in range(6):
            amend(within(days), sending=False)
        assert send(routed) == []
    hostile, long = (post["attachments"][0]["content"] for _, post in teams.posts)
    assert "entities" not in hostile["msteams"]
    assert_harmless(json.dumps(hostile["body"]))
    assert long["body"][-1]["text"].count("Bees Act") == 6


def test_a_page_is_text_in_a_feed(routed, amend):
    amend(hostile_act())
    amend(within(10))  # the first entry is read, and written again
    entry = entries(routed.root / "feeds/bees.xml")[1]
    assert (entry.title_detail.type, "<!channel>" in entry.title) == ("text/plain", True)
    assert "&lt;at&gt;Ann" in entry.content[0].value


@pytest.mark.parametrize("text", ["Article 5(1)(h)(i) is < 5% or <10, e.g. £1.50", "section 2 changed. “a” → “b”"])
def test_ordinary_legal_text_is_left_alone(text):
    assert defanged(text) == text


def test_each_regime_has_its_own_safe_file(home):
    regimes = ["UK-GDPR", "UK/GDPR", "UK.GDPR", "../..", "个人信息", "数据", "A" * 300, "A" * 301, "-UK-GDPR"]
    paths = {regime_feed(home, regime) for regime in regimes}
    assert len(paths) == len(regimes)
    assert all(path.parent.name == "feeds" and re.fullmatch(r"[a-z][\w-]{,80}\.xml", path.name) for path in paths)
    assert regime_feed(home, "uk gdpr") == regime_feed(home, "UK_GDPR") == home.root / "feeds/uk-gdpr.xml"


def test_a_lost_feed_comes_back_the_same_and_alerts_nobody(routed, publisher, hook, amend):
    watch(routed, publisher.serve("wasps", act()), "wasps", "bees")
    sync_and_send(routed)
    for days, path in ((10, "act"), (7, "wasps"), (30, "act"), (10, "act"), (30, "act")):
        amend(within(days), path)
    feed, sent = routed.root / "feeds/bees.xml", len(hook.posts)
    written = feed.read_bytes()
    feed.unlink()
    send(routed)
    assert (feed.read_bytes(), len(hook.posts), len(entries(feed))) == (written, sent, 4)
