"""No token in a source's address, and no absolute path, reaches anything that a home puts out."""

import io
import json
import logging
import shutil
import tarfile
from contextlib import closing

import pytest

from docuclear import Timeline
from docuclear.base.errors import InputError
from docuclear.base.hashing import sha256
from docuclear.customers.explanation import explain
from docuclear.customers.profiles import add_customer
from docuclear.home.folder import Home
from docuclear.home.ledger.source import checked_source
from docuclear.home.settings import Settings
from docuclear.publishing.audit.bundle import pack, verify_bundle
from docuclear.publishing.audit.export import export_bundle
from docuclear.publishing.audit.signing import signing_key
from docuclear.sources.fetching import Fetcher
from docuclear.sources.management.lifecycle import repoint_source, set_state
from docuclear.sources.management.registration import located
from docuclear.sources.management.status import source_statuses
from tests.driving import Command, sync, watch
from tests.packs import PACK, write_pack
from tests.publisher import Answer, act
from tests.publishing.alerts.helpers import set_routes
from tests.publishing.alerts.servers import Webhook
from tests.sources.private_home import ARCHIVE, FOLDER, TOKEN, fill

QUESTIONS = [
    "status",
    "timeline",
    "show news",
    *(f"provenance {source_id}" for source_id in ("news", "saved", "moved", "guide", "local")),
    "customer changes apiary --all",
    "customer explain apiary register",
]


def unpacked(bundle):
    with tarfile.open(fileobj=io.BytesIO(bundle.read_bytes())) as tar:
        return {member.name: tar.extractfile(member).read() for member in tar}


def outputs(root, out):
    """What is published, exported or printed, by name."""
    docuclear = Command(root)
    found = {question: docuclear(*question.split(), "--json").stdout.encode() for question in QUESTIONS}
    found["status as a table"] = docuclear("status").stdout.encode()
    docuclear("timeline", "--out", out / "timeline.csv")
    docuclear("provenance", "--out", out / "ledger.table")
    docuclear("customer", "export", "apiary", "--out", out / "bundle.tar.gz")
    docuclear("customer", "verify", "--bundle", out / "bundle.tar.gz")
    found |= unpacked(out / "bundle.tar.gz")
    customer = [root / "customers/apiary" / name for name in ("report.html", "feed.xml", "alerts.json")]
    paths = [*(root / "report").rglob("*"), *(root / "feeds").iterdir(), *customer, root / "data/alerts.json"]
    return found | files([*paths, out / "timeline.csv", out / "ledger.table"])


def files(paths):
    return {str(path): path.read_bytes() for path in paths if path.is_file()}


def holding(found, *secrets):
    """Whatever its case, as an id or an anchor is in lower case."""
    return sorted(name for name, data in found.items() for s in secrets if s.lower().encode() in data.lower())


def test_nothing_that_a_home_puts_out_holds_a_token_or_a_path(tmp_path, publisher, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    home = Home(tmp_path / "home").ensure()
    docuclear = Command(home.root)
    with Webhook() as hook:
        set_routes(home, team=hook.url())
        printed = fill(home.root, tmp_path / FOLDER, publisher, docuclear)
        with home.ledger.path.open("a") as ledger:
            ledger.write(f"+|https://a.example/?token={TOKEN}|BEES|guidance|x||pending|||\n")
            ledger.write(f"+|named|BEES|guidance|https://ann:{TOKEN}@a.example/||pending|||\n")
        printed += [docuclear("sync", status=1).stderr, docuclear("accept", "guide", "--dry-run").stdout]
        found = outputs(home.root, tmp_path) | {"alerts": json.dumps(hook.posts).encode()}
        assert hook.posts

    changed = {row["tracker_id"] for row in json.loads(found["timeline"])}
    assert changed == {"bees", "guide", "by-hand", "signed", "news", "saved", "fees", "moved", "public", "local"}
    assert holding(found, TOKEN, FOLDER, str(tmp_path)) == []
    logs = [home.decisions_path, *(home.data / "dagster").rglob("*"), *(home.customers_folder / "apiary").rglob("*")]
    names = "\n".join(map(str, home.root.rglob("*"))).encode()
    assert holding(files(logs) | {"printed": "".join(printed).encode(), "names": names}, TOKEN, FOLDER) == []
    assert str(tmp_path).encode() not in home.decisions_path.read_bytes()

    public = f"http://127.0.0.1:{publisher.server_port}/public?page=2"
    assert f'href="{public}"' in (home.root / "report/sources/public/index.html").read_text()
    assert f'href="{public}"' in (home.root / "feeds/bees.xml").read_text()
    assert 'href="http' not in (home.root / "report/sources/bees/index.html").read_text()
    sources = {name: data for name, data in found.items() if name.startswith("sources/")}
    assert {name.endswith(".redacted") for name in sources} == {True, False}
    assert all(name == f"sources/{sha256(data)}" for name, data in sources.items() if "." not in name)


def test_a_home_of_the_first_release_stops_publishing_them(tmp_path):
    shutil.unpack_archive(ARCHIVE, root := tmp_path / "home")
    home, docuclear = Home.open(root), Command(root)
    assert holding(files([root / "feeds/bees.xml", root / "customers/apiary/scrape-cache.table"]), TOKEN)
    chained = (root / "customers/apiary/scrape-cache.table").read_bytes()
    set_state(home, list(home.ledger.read().sources), "paused")  # their publisher is gone
    docuclear("sync")
    docuclear("doctor", "--check")
    docuclear("customer", "verify")
    assert (root / "customers/apiary/scrape-cache.table").read_bytes().startswith(chained)
    assert home.ledger.read().history("moved").source.address.endswith(TOKEN)
    # That release named an entry's source after its address, and an id is for life.
    assert holding(outputs(root, tmp_path), f"/{TOKEN}", f"={TOKEN}", FOLDER) == []

    bundle = unpacked(tmp_path / "bundle.tar.gz")
    assert verify_bundle(tmp_path / "bundle.tar.gz").redacted == ("scrape-cache.table", "changes.table")
    bundle["customer/findings.table"] = bundle["customer/findings.table"].replace(b"unknown", b"met")
    resigned = {name: data for name, data in bundle.items() if not name.startswith("SHA256SUMS")}
    (tmp_path / "edited.tar.gz").write_bytes(pack(resigned, signing_key(home)))
    assert "findings.table was edited" in verify_bundle(tmp_path / "edited.tar.gz").problems[0]


def test_the_past_of_a_first_release_listing_is_told_without_them(tmp_path):
    shutil.unpack_archive(ARCHIVE, tmp_path)
    timeline = Timeline(tmp_path)
    (added,) = timeline.query_timeline("news").iter_rows(named=True)
    answers = [
        timeline.as_of("news", "2099-01-01"),
        timeline.history("news", added["citation"]),
        timeline.series("news", "url"),
        timeline.diff("news", "2020-01-01", "2099-01-01"),
    ]
    assert [len(answer) for answer in answers] == [2, 1, 2, 1]
    assert all(added["entity_id"] in answer["entity_id"] and TOKEN not in answer.write_json() for answer in answers)


def test_a_new_token_is_a_move_and_its_loss_is_a_failure(home, publisher, tmp_path):
    watch(home, publisher.serve("act?token=first-dummy", act()))
    sync(home)
    assert repoint_source(home, "bees", publisher.serve("act?token=second-dummy", act()), tmp_path).is_moved
    publisher.serve("act?token=first-dummy", Answer(403))
    assert sync(home) == sync(Home(home.root)) == {"bees": "unchanged"}
    assert b"dummy" not in home.decisions_path.read_bytes()
    shutil.rmtree(home.data / "addresses")
    assert sync(Home(home.root)) == {"bees": "failed"}
    assert "repoint" in source_statuses(Home(home.root))[0].error


@pytest.mark.parametrize(
    "typed",
    [
        f"a.example/feed?token={TOKEN}",
        f"ftp://a.example/?key={TOKEN}",
        f"https://ann:{TOKEN}/x@a.example",
        "https://a.example/?key=…",
    ],
)
def test_a_mistyped_address_is_refused_without_its_token(home, tmp_path, typed):
    with pytest.raises(InputError) as caught:
        located(checked_source("bees", "BEES", "guidance", typed), home, tmp_path)
    assert TOKEN not in str(caught.value)


def test_a_request_is_logged_without_its_token(publisher, caplog):
    caplog.set_level(logging.DEBUG)
    with closing(Fetcher(Settings())) as fetcher:
        fetcher.fetch(publisher.serve(f"act?token={TOKEN}", act()))
    assert "/act?token=…" in caplog.text and TOKEN not in caplog.text


def test_a_rule_may_name_its_act_by_a_private_address(home, publisher):
    watch(home, address := publisher.serve(f"act?token={TOKEN}", act()))
    write_pack(home, PACK.replace("act: Bees Act", f"act: {address}"))
    add_customer(home, "apiary", ["BEES"])
    sync(home)
    assert "30 days" in explain(home, "apiary", "register").provisions[0].text
    found = files((home.customers_folder / "apiary").iterdir()) | unpacked(export_bundle(home, "apiary").path)
    assert holding(found, TOKEN) == []
