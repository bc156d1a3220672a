import json
import shutil
import subprocess
import tarfile

import pytest

from docuclear.base.errors import InputError, StoreError
from docuclear.base.hashing import sha256
from docuclear.customers.layout import FILES, folder_of
from docuclear.customers.profiles import add_customer, attach_evidence
from docuclear.home.folder import Home
from docuclear.publishing.audit.bundle import verify_bundle
from docuclear.publishing.audit.export import export_bundle
from tests.conftest import program
from tests.driving import Command, sync
from tests.publisher import act
from tests.whole_files import read_table

AMENDED = act({"2": "A keeper must register each hive within 10 days."})


@pytest.fixture
def exported(assessed, publisher, tmp_path):
    (tmp_path / "form.txt").write_text("registered")
    attach_evidence(assessed, "apiary", "register", [tmp_path / "form.txt"], None)
    publisher.serve("act", AMENDED)
    sync(assessed)
    return export_bundle(assessed, "apiary")


def unpacked(path, folder):
    folder.mkdir()
    subprocess.run([program("tar"), "-xzf", path, "-C", folder], check=True)
    return folder


def test_standard_tools_check_it(exported, tmp_path):
    folder = unpacked(exported.path, tmp_path / "audit")
    subprocess.run([program("sha256sum"), "--quiet", "-c", "SHA256SUMS"], cwd=folder, check=True)
    (line,) = (line for line in (folder / "README.txt").read_text().splitlines() if "openssl" in line)
    subprocess.run([program("openssl"), *line.split()[1:]], cwd=folder, check=True)
    assert exported.key == sha256((folder / "public-key.pem").read_bytes())


def test_it_holds_the_folder_and_all_that_the_findings_rest_on(exported, tmp_path):
    folder = unpacked(exported.path, tmp_path / "audit")
    assert {path.name for path in folder.glob("customer/*")} == {*FILES, "evidence"}
    rows = read_table(folder / "ledger" / "sources.table")
    assert [(folder / "sources" / row["raw"]["sha256"]).read_bytes() for row in rows] == [act(), AMENDED]
    for run in read_table(folder / "customer" / "assessments.table"):
        rules = json.loads((folder / "rules" / f"graph-version-{run['graph_version_id']}.json").read_bytes())
        assert [bound["rule"]["id"] for bound in rules] == ["register", "label", "fines"]


def test_a_later_customer_gets_the_text_before_each_change_too(exported, assessed, tmp_path):
    add_customer(assessed, "late", ["BEES"])
    sync(assessed)
    folder = unpacked(export_bundle(assessed, "late").path, tmp_path / "audit")
    assert {path.read_bytes() for path in folder.glob("sources/*")} == {act(), AMENDED}
    assert not [path for path in folder.rglob("*.*") if b"Quillfeather" in path.read_bytes()]


def test_a_copy_of_the_home_exports_the_same_bytes(exported, assessed, tmp_path):
    copy = Home(shutil.copytree(assessed.root, tmp_path / "copy", copy_function=shutil.copyfile))
    assert export_bundle(copy, "apiary", tmp_path / "again.tar.gz").path.read_bytes() == exported.path.read_bytes()
    assert assessed.signing_key_path.stat().st_mode & 0o077 == 0


def test_it_verifies_with_no_home_and_only_under_its_own_key(exported, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    verify = "customer", "verify", "--bundle", exported.path
    docuclear = Command(None, cwd=elsewhere)
    assert docuclear.json(*verify, "--key", exported.key) == {"ok": True, "problems": [], "key": exported.key}
    assert "not the key that you expect" in docuclear(*verify, "--key", "0" * 64, status=1).stderr
    assert list(elsewhere.iterdir()) == []


@pytest.mark.parametrize("relist", [False, True])
def test_an_edit_is_named_even_if_the_manifest_is_written_again(exported, tmp_path, relist):
    folder = unpacked(exported.path, tmp_path / "audit")
    gaps, manifest = folder / "customer" / "gaps.table", folder / "SHA256SUMS"
    before = sha256(gaps.read_bytes())
    gaps.write_text("")
    if relist:
        manifest.write_text(manifest.read_text().replace(before, sha256(b"")))
    with tarfile.open(tmp_path / "forged.tar.gz", "w:gz") as tar:
        tar.add(folder, ".")
    (problem,) = verify_bundle(tmp_path / "forged.tar.gz").problems
    assert problem.startswith("SHA256SUMS.sig is not a signature" if relist else "customer/gaps.table was edited")


def test_a_cut_off_bundle_is_refused(exported):
    exported.path.write_bytes(exported.path.read_bytes()[:-20])
    with pytest.raises(InputError, match="not a whole"):
        verify_bundle(exported.path)


def test_a_folder_that_does_not_verify_is_not_signed(assessed):
    (folder_of(assessed, "apiary") / "gaps.table").write_text("")
    with pytest.raises(StoreError, match=r"nothing was signed.*gaps\.table"):
        export_bundle(assessed, "apiary")


def test_the_key_can_come_from_the_environment(assessed, monkeypatch):
    made = subprocess.run([program("openssl"), "genpkey", "-algorithm", "ed25519"], capture_output=True, text=True)
    monkeypatch.setenv("DOCUCLEAR_SIGNING_KEY", made.stdout)
    assert verify_bundle(export_bundle(assessed, "apiary").path).problems == []
    assert not assessed.signing_key_path.exists()
