"""Opens a zipped Office file, and refuses one that is not whole. xberg skips a slide or sheet that it cannot parse."""

import re
import zipfile
from io import BytesIO
from xml.parsers import expat

from docuclear.base.errors import UnreadableError
from docuclear.documents.reading.limits import require_few_tags
from docuclear.documents.reading.zips import read_member

_WORDING = re.compile(r"content\.xml|(?:word|ppt|xl)/.*\.xml")


def parts_of(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        parts = {member.filename: read_member(archive, member) for member in archive.infolist()}
    require_few_tags(*(content for name, content in parts.items() if name.endswith(".xml")))
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise UnreadableError("It is an encrypted Office file. Save a copy without the password.")
    for name in filter(_WORDING.fullmatch, parts):
        try:
            expat.ParserCreate().Parse(parts[name], True)
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise UnreadableError(f"It is a damaged Office file. Its part {name} cannot be read.") from error
    return parts


def packed(parts: dict[str, bytes]) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()
