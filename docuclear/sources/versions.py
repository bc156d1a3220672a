"""Between a ledger row and the document that it records."""

from docuclear.document import Document
from docuclear.ledger.archive import Archive
from docuclear.ledger.rows import Part, Raw
from docuclear.reading.formats import read_document
from docuclear.reading.version import reader_version
from docuclear.sources.fingerprints import wording_hash


def describe(archive: Archive, document: Document, version: int, sha256: str, http_status: int | None) -> Raw:
    """Archives the document, and gives the `raw` cell that points to it."""
    return Raw(
        version=version,
        hash=wording_hash(document),
        sha256=sha256,
        title=document.title,
        format=document.format,
        document=Part(archive.put_record(document)),
        scraper_version=reader_version(),
        http_status=http_status,
    )


def document_of(archive: Archive, raw: Raw) -> Document:
    """The version as today's readers read it, so that a better reader is never taken for an amendment."""
    if raw.scraper_version == reader_version():
        return archive.get_record(raw.document.ref, Document)
    return read_document(archive.get(raw.sha256))
