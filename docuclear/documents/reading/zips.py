"""Reads the members of a zip, and never more of one than is asked for."""

import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)  # all that zipfile raises for it


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def require_bounded(member: ZipInfo) -> None:
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others with no limit
        raise BadZipFile("its compression is not deflate")


def read_member(archive: ZipFile, member: ZipInfo, most: int | None = None) -> bytes:
    require_bounded(member)
    with archive.open(member) as stream:
        return stream.read(most or member.file_size + 1)  # with no size, zipfile unpacks past the one that is declared
