"""Reads the members of a zip within limits, so that a zip bomb cannot exhaust memory."""

import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)  # what a damaged zip can raise


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def require_deflate(member: ZipInfo) -> None:
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others with no limit
        raise BadZipFile("its compression is not deflate")


def read_member(archive: ZipFile, member: ZipInfo, max_bytes: int | None = None) -> bytes:
    require_deflate(member)
    with archive.open(member) as stream:
        return stream.read(
            max_bytes or member.file_size + 1
        )  # with no size, zipfile unpacks past the one that is declared
