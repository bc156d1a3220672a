import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.base.totaljs.test_files import loads
from tests.conftest import program
from tests.npm import node_modules_with

COMPONENT = Path(__file__).parents[2] / "integrations" / "flowstream" / "table.html"


@pytest.fixture(scope="session", params=["total4@0.0.99", "total5@0.0.14"])
def flow(request, tmp_path_factory):
    """Sends messages through the component in the real Total.js. Each gives {"output": …} or {"error": …}."""
    node, folder = program("node"), tmp_path_factory.mktemp("flow")
    modules = node_modules_with(program("npm"), request.param, tmp_path_factory)
    command = [node, Path(__file__).with_name("flow.js"), modules / request.param.partition("@")[0], COMPONENT]

    def send(config, *messages):
        """A message's own `config` overrides the one given."""
        steps = [{"config": config | message.get("config", {}), "message": message} for message in messages]
        given, environment = json.dumps(steps, default=str), os.environ | {"TZ": "Pacific/Auckland"}
        done = subprocess.run(
            command, input=given, cwd=folder, env=environment, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done.stderr
        return loads(done.stdout)

    return send
