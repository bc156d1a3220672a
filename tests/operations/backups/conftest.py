import json
import os
import shutil
import socket
import subprocess
import time
import uuid
from contextlib import ExitStack, suppress

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from docuclear.customers.profiles import add_customer, attach_evidence
from docuclear.home.folder import Home
from tests.conftest import program
from tests.driving import sync, watch
from tests.operations.backups.helpers import KEY, NAME, PACK, SECRET, amend
from tests.publisher import act


@pytest.fixture(scope="session")
def first_apiary(tmp_path_factory):
    folder = tmp_path_factory.mktemp("apiary")
    home = Home(folder / "home").ensure()
    for source_id in ("bees", "wasps"):
        (home.root / f"{source_id}.xml").write_bytes(act())
        watch(home, f"{source_id}.xml", source_id, source_id.upper())
    home.rules_folder.mkdir()
    (home.rules_folder / "robots.yaml").write_bytes(PACK.read_bytes())
    for org_id, name in {"org1": NAME, "org10": "Tenth Hive", "other-org1": "Other Hive"}.items():
        add_customer(home, org_id, ["BEES", "ROBOT-LAW"], {"name": name, "robots": 2})
    (receipt := folder / f"{NAME}.txt").write_text(f"Registered by {NAME}")
    attach_evidence(home, "org1", "robots-report-injuries", [receipt], None)
    sync(home)
    amend(home, "A keeper must register each hive within 10 days.")
    return home.root


@pytest.fixture
def apiary(first_apiary, home):
    """A home with an amended act, a pack, and customers whose ids begin alike."""
    return Home(shutil.copytree(first_apiary, home.root, dirs_exist_ok=True))


@pytest.fixture(scope="session")
def s3_server(tmp_path_factory):
    """SeaweedFS, which checks signatures and checksums as S3 does. Gives a client."""
    weed, folder = program("weed"), tmp_path_factory.mktemp("s3")
    identity = {"name": "test", "credentials": [{"accessKey": KEY, "secretKey": SECRET}], "actions": ["Admin"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    names = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]
    with ExitStack() as probes:
        ports = {name: probes.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for name in names}
    options = "-ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none -s3 -s3.port.iceberg=0"
    options += " -dir=. -s3.config=s3.json -master.volumeSizeLimitMB=64 -volume.max=200"
    command = [weed, "server", *options.split(), *(f"-{name}={port}" for name, port in ports.items())]
    keys = {"aws_access_key_id": KEY, "aws_secret_access_key": SECRET, "region_name": "us-east-1"}
    endpoint, config = f"http://127.0.0.1:{ports['s3.port']}", Config(retries={"max_attempts": 0})
    client = boto3.client("s3", endpoint_url=endpoint, config=config, **keys)
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, env={"TMPDIR": str(folder)})
    try:
        deadline = time.monotonic() + 120
        while True:
            assert server.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
            with suppress(BotoCoreError, ClientError):
                client.create_bucket(Bucket="ready")
            with suppress(BotoCoreError, ClientError):
                client.put_object(Bucket="ready", Key="ready", Body=b"x" * 2000)
                break
            time.sleep(0.2)
        yield client
    finally:
        server.kill()
        server.wait()


@pytest.fixture
def keys(monkeypatch):
    for name in [name for name in os.environ if name.startswith("AWS_") and name != "AWS_EC2_METADATA_DISABLED"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", KEY)
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", SECRET)


@pytest.fixture
def bucket(s3_server, keys, monkeypatch):
    """An empty `bucket/prefix`, with its keys and its endpoint in the environment."""
    monkeypatch.setenv("AWS_ENDPOINT_URL", s3_server.meta.endpoint_url)
    return f"ready/{uuid.uuid4().hex}"


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
