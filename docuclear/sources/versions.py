"""Between a ledger row and the document that it records."""

from msgspec.structs import replace

from docuclear.document import Document, is_recital
from docuclear.ledger.archive import Archive
from docuclear.ledger.history import History
from docuclear.ledger.rows import Part, Raw, VersionRow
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


def with_recitals(archive: Archive, history: History, row: VersionRow) -> tuple[Document, int | None]:
    """The version's document and, if it omits the recitals, the last ones printed, with their version's number."""
    document = document_of(archive, row.raw)
    if document.has_recitals or not any(provision.kind == "article" for provision in document.provisions):
        return document, None
    for earlier in reversed(history.in_order):
        if earlier.raw.version < row.raw.version and (printed := document_of(archive, earlier.raw)).has_recitals:
            recitals = [provision for provision in printed.provisions if is_recital(provision.key)]
            return replace(document, provisions=(*recitals, *document.provisions)), earlier.raw.version
    return document, None
