"""From a document tree to its obligations, definitions and cross-references."""

from msgspec.structs import replace

from docuclear.document import Document
from docuclear.extraction.obligations import find_obligations
from docuclear.extraction.records import Extraction


def extract(document: Document) -> Extraction:
    obligations = tuple(
        replace(obligation, provision=provision.key, citation=provision.citation)
        for provision in document.in_force
        if provision.kind != "recital"
        for obligation in find_obligations(provision.text)
    )
    return Extraction(obligations, (), ())
