"""Takes the XML files out of a Formex zip, within bounds."""

import io
import re
import zipfile
import zlib

from docuclear.errors import UnreadableError
from docuclear.reading.limits import LARGEST_UNPACKED, MOST_FILES, require_few_tags

_OPENING = 4_000
_FIRST_NAME = slice(30, 200)  # in the header that opens every zip
_PUBLISHERS_NAME = re.compile(rb"(?:[\w.-]+/)*(?:[LC]_\d{4}|CL\d{4})[\w.]+\.(?:xml|tif|jpg)")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others with no limit


def formex_files(data: bytes, formex: re.Pattern[bytes]) -> dict[str, bytes] | None:
    """Its XML files by name, or None where none of them opens as `formex` does."""
    is_formex = bool(_PUBLISHERS_NAME.match(data[_FIRST_NAME]))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if member.filename.lower().endswith(".xml")]
            members = [member for member in members if not _name(member).startswith(".")]
            openings = (_read(archive, member, _OPENING) for member in members[:MOST_FILES])
            if not (is_formex := is_formex or any(map(formex.match, openings))):
                return None
            if len(members) > MOST_FILES or sum(member.file_size for member in members) > LARGEST_UNPACKED:
                raise UnreadableError("its zip unpacks to more than 200 MB or 10,000 files")
            files = {_name(member): _read(archive, member, member.file_size + 1) for member in members}
    except _DAMAGE as error:
        if is_formex:
            raise UnreadableError(f"its zip is cut off, damaged or encrypted ({error})") from error
        return None
    if len(files) < len(members):
        raise UnreadableError("its zip holds two files of one name. Give one act at a time")
    require_few_tags(*files.values())
    return files


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    if member.compress_type not in _BOUNDED_METHODS:
        raise zipfile.BadZipFile("its compression is not deflate")
    with archive.open(member) as stream:
        return stream.read(most)


def _name(member: zipfile.ZipInfo) -> str:
    return member.filename.rpartition("/")[2]
