"""Against a real S3 server on loopback."""

import pytest

from docuclear.base.errors import DocuClearError
from docuclear.home.folder import Home
from docuclear.operations.backups.erasure import erase_customer
from docuclear.operations.backups.locations import in_parallel
from docuclear_dagster.resources.backups import open_repository
from tests.driving import Command
from tests.operations.backups.helpers import (
    KEY,
    SECRET,
    backed_up,
    files_before_the_restore,
    kept_files,
    repository_of,
    restored,
    traces,
)


def customers_in(home):
    return sorted({copy.org_id for copy in repository_of(home).copies()})


def test_backup_restore_and_retention_in_a_bucket(apiary, bucket, tmp_path):
    apiary.settings_path.write_text(f'backup_to = "s3://{bucket}/law/"')
    assert Command(apiary.root).json("backup")["customers"] == 3
    Command(tmp_path / "new")("restore", "--from", f"s3://{bucket}/law")
    assert files_before_the_restore(tmp_path / "new") == kept_files(apiary.root)
    later = backed_up(apiary, days_on=100)
    assert (later.new_objects, later.snapshots_removed, len(repository_of(apiary).copies())) == (0, 1, 3)
    assert traces(apiary.root, SECRET) == []
    assert not (apiary.root / "backups").exists()


def test_more_than_a_page_of_keys_is_listed_and_deleted(home, bucket):
    home.settings_path.write_text(f'backup_to = "s3://{bucket}"')
    location = repository_of(home).location
    in_parallel(lambda number: location.put(f"a/{number}", b"x"), range(1005))
    assert len(location.keys("a/")) == 1005
    location.purge("a/")
    assert location.keys("a/") == []


def test_erasure_takes_earlier_versions_in_a_bucket_that_keeps_them(apiary, bucket, s3_server):
    s3_server.create_bucket(Bucket=(bucket := "versioned"))
    s3_server.put_bucket_versioning(Bucket=bucket, VersioningConfiguration={"Status": "Enabled"})
    apiary.settings_path.write_text(f'backup_to = "s3://{bucket}"')
    backed_up(apiary)
    backed_up(apiary, days_on=100)
    assert erase_customer(Home(apiary.root), "org1", open_repository).problems == []
    left = s3_server.list_object_versions(Bucket=bucket, Prefix="customers/")
    keys = [item["Key"] for kind in ("Versions", "DeleteMarkers") for item in left.get(kind, ())]
    assert {key.split("/")[1] for key in keys} == {"org10", "other-org1"}


@pytest.mark.parametrize("finish", ["erase", "backup"])
def test_an_erasure_that_the_bucket_refused_is_finished_later(apiary, bucket, monkeypatch, tmp_path, finish):
    apiary.settings_path.write_text(f'backup_to = "s3://{bucket}"')
    first = backed_up(apiary).snapshot
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    erased = erase_customer(Home(apiary.root), "org1", open_repository)
    assert erased.folder and erased.problems
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", SECRET)
    erase_customer(Home(apiary.root), "org1", open_repository) if finish == "erase" else backed_up(apiary)
    assert customers_in(apiary) == ["org10", "other-org1"]
    outcome = restored(apiary, tmp_path / "new", first)
    assert (outcome.customers, outcome.problems) == (2, [])


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("AWS_SECRET_ACCESS_KEY", "another-secret", "The keys were refused"),
        ("AWS_ACCESS_KEY_ID", "another-id", "The keys were refused"),
        ("AWS_ACCESS_KEY_ID", "another\nid", "stray character"),
        ("AWS_SECRET_ACCESS_KEY", "", "needs keys"),
    ],
)
def test_wrong_keys_are_named_but_never_shown(home, bucket, monkeypatch, variable, value, cause):
    home.settings_path.write_text(f'backup_to = "s3://{bucket}"')
    monkeypatch.setenv(variable, value)
    with pytest.raises(DocuClearError, match=cause) as raised:
        backed_up(home)
    assert not [word for word in (KEY, SECRET, "another") if word in str(raised.value)]
    assert raised.value.__cause__ is None


def test_a_missing_bucket_is_named(home, bucket):
    home.settings_path.write_text('backup_to = "s3://never-made/law"')
    with pytest.raises(DocuClearError, match="There is no bucket 'never-made'"):
        backed_up(home)


def test_an_endpoint_out_of_reach_is_named_and_the_folder_is_erased_all_the_same(apiary, keys, closed_port):
    apiary.settings_path.write_text(f'backup_to = "s3://law"\nbackup_endpoint = "{closed_port}"')
    error = Command(apiary.root)("customer", "erase", "org1", "--yes", status=1).stderr
    assert f"{closed_port}. It cannot be reached" in error and "docuclear doctor" in error and SECRET not in error
    assert traces(apiary.root, "org1") == []
