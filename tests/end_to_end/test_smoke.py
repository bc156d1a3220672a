"""One amendment through every layer, by the command line. These are the pipeline tests that `make quick` runs."""

import shutil

import pytest

from docuclear import Graph
from docuclear.base.hashing import sha256
from docuclear.home.folder import Home
from tests.driving import COMMAND, Command, snapshot
from tests.packs import write_pack
from tests.publisher import Publisher, act
from tests.publishing.alerts.helpers import entries, set_routes
from tests.publishing.alerts.servers import Webhook

pytestmark = pytest.mark.smoke
AMENDED = act({"2": "A keeper must register each hive within 14 days."})


@pytest.fixture(scope="module")
def webhook():
    with Webhook() as running, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        yield running


@pytest.fixture(scope="module")
def docuclear(tmp_path_factory, webhook):
    """A home whose one act has been amended. The customer `apiary` follows it, and `bakery` does not."""
    home = Home(tmp_path_factory.mktemp("smoke")).ensure()
    command = Command(home.root)
    write_pack(home)
    set_routes(home, team=webhook.url())
    (profile := tmp_path_factory.mktemp("profile") / "apiary.yaml").write_text("hives: 3\nregistered: false\n")
    with Publisher() as publisher:
        command.add(publisher.serve("act", act()))
        command("customer", "add", "apiary", "--regime", "BEES", "--profile", profile)
        command("customer", "add", "bakery", "--regime", "BREAD")
        assert command.json("sync")["new"] == 1
        command("rules", "review", "--all", "--regime", "BEES")
        publisher.serve("act", AMENDED)
        assert command.json("sync")["changed"] == 1
        yield command


def test_the_timeline_and_the_graph_hold_the_amendment(docuclear):
    assert [change["citation"] for change in docuclear.json("timeline")] == ["section 2"]
    assert "14 days" in docuclear("show", "bees", "section 2").stdout
    assert Graph(docuclear.home).references_to("section 2")["citation"].to_list() == ["section 3"]


def test_it_reaches_only_the_customer_who_follows_that_law(docuclear):
    assert [change["citation"] for change in docuclear.json("customer", "changes", "apiary")] == ["section 2"]
    assert docuclear.json("customer", "changes", "bakery") == []
    findings = {finding["ruleId"]: finding for finding in docuclear.json("customer", "findings", "apiary")}
    assert (findings["register"]["outcome"], findings["register"]["needs_review"]) == ("gap", True)


def test_a_finding_is_proved_from_the_publishers_bytes(docuclear, tmp_path):
    explained = docuclear.json("customer", "explain", "apiary", "register")
    assert explained["provisions"][0]["ledger_row"]["sha256"] == sha256(AMENDED)
    docuclear("customer", "export", "apiary", "--out", bundle := tmp_path / "bundle.tar.gz")
    assert Command(None).json("customer", "verify", "--bundle", bundle)["ok"]


def test_it_is_published_as_an_alert_a_feed_and_a_redline(docuclear, webhook):
    (alert,) = webhook.texts()
    assert "section 2" in alert
    assert len(entries(docuclear.home / "feeds/bees.xml")) == 1
    redline = (docuclear.home / "report/sources/bees/v2.html").read_text(encoding="utf-8")
    assert "<del>30</del> <ins>14</ins>" in redline


def test_the_installed_command_finds_nothing_more_to_do(docuclear):
    before = snapshot(docuclear.home)
    assert Command(docuclear.home, COMMAND).json("sync")["unchanged"] == 1
    assert snapshot(docuclear.home) == before


def test_a_backup_restores_a_healthy_home_from_which_a_customer_can_be_erased(docuclear, tmp_path):
    original, restored = Command(shutil.copytree(docuclear.home, tmp_path / "original")), Command(tmp_path / "restored")
    original("backup")
    restored("restore", "--from", original.home / "backups")
    assert restored.json("timeline") == docuclear.json("timeline")
    assert restored.json("doctor", "--check") == []
    restored("customer", "erase", "apiary", "--yes")
    assert not (restored.home / "customers/apiary").exists()
    restored("customer", "verify")
