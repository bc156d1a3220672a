"""The commands that deploy/ gives to systemd and Compose, run as a supervisor would run them."""

import configparser
import os
import shlex
import signal
import socket
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest

from docuclear import Timeline
from docuclear.home.decisions import decisions_of
from docuclear.home.folder import Home
from tests import daemons
from tests.driving import COMMAND, Command, statuses, watch
from tests.publisher import act

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "the firm's home").ensure()


def unit(name):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(DEPLOY / "systemd" / f"docuclear-{name}.service")
    return parser["Service"]


def arguments_of(name):
    return shlex.split(unit(name)["ExecStart"])[1:]


def started(name, home, log, *more):
    variables = dict(pair.split("=") for pair in unit(name)["Environment"].split())
    environment = os.environ | variables | {"DOCUCLEAR_HOME": str(home.root)}
    return daemons.running([COMMAND, *arguments_of(name), *more], env=environment, cwd="/", stdout=log, stderr=log)


def eventually(condition, process):
    deadline = time.monotonic() + 600
    while time.monotonic() < deadline and process.poll() is None:
        with suppress(httpx.TransportError):
            if value := condition():
                return value
        time.sleep(0.5)
    pytest.fail(f"It never happened. The service's exit status is {process.poll()}.")


def test_a_killed_daemon_is_missed_and_when_started_again_finds_the_amendment(home, publisher, tmp_path):
    docuclear = Command(home.root)
    watch(home, publisher.serve("act", act()))
    assert "No daemon is running" in docuclear("service", "check", status=1).stderr

    with (tmp_path / "log").open("wb") as log:
        with started("daemon", home, log) as daemon:
            eventually(lambda: statuses(home) == ["ingested"], daemon)
            assert docuclear.json("service", "check")["ok"]
            for second in (["service", "daemon"], ["ui", "--port", free_port()]):
                assert "already running" in docuclear(*second, status=2).stderr
            os.killpg(daemon.pid, signal.SIGKILL)
            daemon.wait()
        assert docuclear.json("service", "check", status=1)["ok"] is False

        publisher.serve("act", act({"4": "A keeper may sell honey."}))
        home.settings_path.write_text("check_every_minutes = 0.01")
        with started("daemon", home, log) as daemon:
            changes = eventually(lambda: Timeline(home.root).query_timeline()["unit"].to_list(), daemon)
            eventually(lambda: decisions_of(home, "promotion"), daemon)
            daemon.terminate()
            assert daemon.wait(120) == 0
    assert changes == ["section 4"]
    assert {entry["actor"] for entry in decisions_of(home, "promotion")} == {"dagster"}
    logged = (tmp_path / "log").read_text()
    assert " INFO docuclear." in logged and "DEBUG" not in logged and "Telemetry" not in logged


def test_the_webserver_serves_the_assets_on_loopback_alone(home, tmp_path):
    port, query = free_port(), {"query": "{assetNodes {hasMaterializePermission}}"}

    def assets():
        answer = httpx.post(f"http://127.0.0.1:{port}/graphql", json=query, timeout=60, trust_env=False)
        return answer.json()["data"]["assetNodes"]

    with (tmp_path / "log").open("wb") as log, started("webserver", home, log, "--port", port, "--read-only") as server:
        assert {asset["hasMaterializePermission"] for asset in eventually(assets, server)} == {False}
        sockets = psutil.Process(server.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        assert "Cannot serve on port" in Command(home.root)("service", "webserver", "--port", port, status=2).stderr


@pytest.mark.parametrize("name", ["daemon", "webserver"])
def test_a_service_makes_no_home(name, tmp_path):
    assert "not a DocuClear home" in Command(tmp_path)(*arguments_of(name), status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_service_refuses_a_folder_in_which_dagster_would_ignore_its_settings(tmp_path):
    home = Home(tmp_path / "law [new]").ensure()
    assert "square brackets" in Command(home.root)("service", "daemon", status=2).stderr


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])
