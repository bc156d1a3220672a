"""The folder or the bucket that an address names. A bucket's client comes from dagster-aws."""

import os
from typing import Any

from docuclear.base.errors import InputError
from docuclear.home.folder import Home
from docuclear.operations.backups.addresses import Address
from docuclear.operations.backups.locations import FolderLocation
from docuclear.operations.backups.repository import Repository


def open_repository(home: Home, address: Address) -> Repository:
    if not address.is_bucket:
        return Repository(address, FolderLocation(address.folder(home)))
    from docuclear.operations.backups.bucket import BucketLocation

    endpoint = address.endpoint or _variable("AWS_ENDPOINT_URL_S3") or _variable("AWS_ENDPOINT_URL")
    return Repository(Address(address.location, endpoint), BucketLocation(_client(address, endpoint), address.location))


def _client(address: Address, endpoint: str | None) -> Any:
    # Given outright, so that boto3 never goes looking for keys in files or at a metadata address.
    key, secret = _variable("AWS_ACCESS_KEY_ID"), _variable("AWS_SECRET_ACCESS_KEY")
    if not (key and secret):
        raise InputError(f"{address.location} needs keys. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.")
    if not all(text.isascii() and text.isprintable() for text in (key, secret)):
        raise InputError("AWS_ACCESS_KEY_ID or AWS_SECRET_ACCESS_KEY holds a stray character. Set it again.")
    if "@" in f"{address.location}{endpoint}":
        raise InputError("Keys do not belong in an address. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.")
    from botocore.exceptions import BotoCoreError
    from dagster_aws.s3 import S3Resource

    # Not every S3 accepts the checksum trailers that boto3 sends over HTTPS, and S3Resource has no option for them.
    for name in ("AWS_REQUEST_CHECKSUM_CALCULATION", "AWS_RESPONSE_CHECKSUM_VALIDATION"):
        os.environ.setdefault(name, "when_required")
    usual_region = "auto" if ".r2.cloudflarestorage.com" in (endpoint or "") else "us-east-1"
    resource = S3Resource(
        endpoint_url=endpoint,
        region_name=_variable("AWS_REGION") or _variable("AWS_DEFAULT_REGION") or usual_region,
        aws_access_key_id=key,
        aws_secret_access_key=secret,
        aws_session_token=_variable("AWS_SESSION_TOKEN"),
        max_attempts=2,
    )
    try:
        return resource.get_client()
    except (ValueError, BotoCoreError) as error:
        raise InputError(f"Cannot use {address.location} ({error}). Check the endpoint and AWS_REGION.") from None


def _variable(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None
