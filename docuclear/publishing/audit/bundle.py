"""The bundle's form: a reproducible tar.gz with a signed manifest."""

import gzip
import io
import tarfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from docuclear.base.errors import InputError
from docuclear.base.files import read_given_file
from docuclear.base.hashing import sha256
from docuclear.customers.chain import Anchor, chain_problems
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import FILES
from docuclear.customers.verification import evidence_problems
from docuclear.publishing.audit.signing import fingerprint, is_signed, public_pem

MANIFEST, SIGNATURE, PUBLIC_KEY, SUMMARY = "SHA256SUMS", "SHA256SUMS.sig", "public-key.pem", "bundle.json"
CUSTOMER, SOURCES = "customer", "sources"
FORMAT_VERSION = 2  # a bundle with no redacted line is in format 1, which earlier releases check too


class BundleSummary(msgspec.Struct, omit_defaults=True):
    format_version: int
    org_id: str = msgspec.field(name="orgId")
    run: int | None
    anchors: dict[str, Anchor]
    redacted: dict[str, list[int]] = {}  # by file, the numbers of the lines from which an address was removed


class BundleCheck(NamedTuple):
    org_id: str | None
    key: str
    problems: list[str]
    redacted: tuple[str, ...] = ()  # the files that have lines for which only the signature vouches


def pack(files: Mapping[str, bytes], key: Ed25519PrivateKey) -> bytes:
    """Reproducible: the files are sorted and carry no time or owner, and Ed25519 signatures are deterministic."""
    listed = {**files, PUBLIC_KEY: public_pem(key)}
    manifest = _manifest(listed)
    tar_bytes = io.BytesIO()
    with tarfile.open(fileobj=tar_bytes, mode="w") as tar:
        for name, data in sorted({**listed, MANIFEST: manifest, SIGNATURE: key.sign(manifest)}.items()):
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return gzip.compress(tar_bytes.getvalue(), compresslevel=6, mtime=0)


def verify_bundle(path: Path, expected_key: str | None = None) -> BundleCheck:
    files = _unpack(path)
    manifest, signature, pem = files.pop(MANIFEST, b""), files.pop(SIGNATURE, b""), files.get(PUBLIC_KEY, b"")
    key = fingerprint(pem)
    problems = _manifest_problems(manifest, files)
    if not is_signed(manifest, signature, pem):
        problems.append(f"{SIGNATURE} is not a signature of {MANIFEST} by {PUBLIC_KEY}.")
    if expected_key and expected_key.strip().lower() != key:
        problems.append(f"{PUBLIC_KEY} is not the key that you expect. Its fingerprint is {key}.")
    if problems:
        return BundleCheck(None, key, problems)
    try:
        summary = msgspec.json.decode(files.get(SUMMARY, b""), type=BundleSummary)
    except msgspec.DecodeError:
        return BundleCheck(None, key, [f"{SUMMARY} cannot be read. Ask the sender for a new bundle."])
    if summary.format_version > FORMAT_VERSION:
        raise InputError(
            f"{path} is in format {summary.format_version}, which is newer than this release reads. Upgrade DocuClear."
        )
    contents = {name: files[f"{CUSTOMER}/{name}"] for name in FILES if f"{CUSTOMER}/{name}" in files}
    problems = chain_problems(contents, summary.anchors, summary.redacted)
    folder = CustomerFolder(Path(summary.org_id), contents)
    problems = problems or list(evidence_problems(folder, lambda name: files.get(f"{CUSTOMER}/{name}")))
    return BundleCheck(summary.org_id, key, [f"{CUSTOMER}/{problem}" for problem in problems], tuple(summary.redacted))


def _manifest(files: Mapping[str, bytes]) -> bytes:
    return "".join(f"{sha256(data)}  {name}\n" for name, data in sorted(files.items())).encode()


def _manifest_problems(manifest: bytes, files: Mapping[str, bytes]) -> list[str]:
    lines = (line.partition("  ") for line in manifest.decode(errors="replace").splitlines())
    listed = {name: digest for digest, _, name in lines}
    if not listed:
        return [f"{MANIFEST} is missing or empty."]
    problems = [f"{name} is missing." for name in listed if name not in files]
    for name, data in files.items():
        if listed.get(name) != sha256(data):
            problems.append(f"{name} {'was edited' if name in listed else f'is not in {MANIFEST}'}.")
    return problems


def _unpack(path: Path) -> dict[str, bytes]:
    """Into memory: nothing in a stranger's archive is written to disk."""
    files = {}
    try:
        with tarfile.open(fileobj=io.BytesIO(gzip.decompress(read_given_file(path))), mode="r:") as tar:
            for member in tar:
                name = member.name.removeprefix("./")
                if member.isfile() and name not in files and (content := tar.extractfile(member)):
                    files[name] = content.read()
                elif not member.isdir():
                    raise InputError(f"{path} is not an audit bundle. Its file {name} is a link, or is in it twice.")
    except (tarfile.TarError, gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole tar.gz file. Get a new copy.") from error
    return files
