"""Reads CLML, the XML of legislation.gov.uk: Acts, statutory instruments, retained EU law, and parts of them."""

import re

from lxml import etree

from docuclear.document import Document
from docuclear.errors import UnreadableError
from docuclear.reading.clml import metadata
from docuclear.reading.clml.outline import outline
from docuclear.reading.clml.text import Element
from docuclear.reading.tree import freeze

_CLOSING_TAG = re.compile(rb"</(\w+:)?Legislation\s*>")
# Notes, contents tables and signatures, which are not the law, and markers that point at them.
_APPARATUS = (
    "CommentaryRef", "FootnoteRef", "MarginNoteRef", "Contents", "SignedSection", "ExplanatoryNotes", "EarlierOrders",
    "annotation", "annotation-xml",
)  # fmt: skip


def read_clml(data: bytes) -> Document:
    root = _parse(data)
    # The root's other children are metadata, commentary, footnotes, and `Versions`, which repeats provisions.
    law = next(root.iterchildren("Primary", "Secondary", "EURetained"), None)
    if law is None:
        raise UnreadableError("it holds no legal text: the publisher gives only its metadata or its contents")
    etree.strip_elements(law, *_APPARATUS, with_tail=False)
    _include_documents(root, law)
    provisions = freeze(outline(law, metadata.unit_kind(root, law)))
    if not any(provision.text or provision.repealed for provision in provisions):
        raise UnreadableError("it holds no legal text: its body is empty")
    return Document(
        title=metadata.title(root, law),
        format="clml",
        provisions=provisions,
        links=metadata.links(law),
        language=metadata.language(root),
        identifier=metadata.identifier(root),
        effective_on=metadata.effective_on(root),
        amended_by=metadata.amended_by(root),
        unapplied_effects=metadata.unapplied_effects(root),
    )


def _parse(data: bytes) -> Element:
    """The XML tree, with the namespaces taken off its tags."""
    parser = etree.XMLParser(
        resolve_entities="internal", load_dtd=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if not _CLOSING_TAG.search(data):
            raise UnreadableError("it is cut off: the XML stops before </Legislation>") from error
        raise UnreadableError(f"its XML is damaged: {error.msg}") from error
    for element in root.iter(etree.Element):
        element.tag = str(element.tag).rpartition("}")[2]
    return root


def _include_documents(root: Element, law: Element) -> None:
    """Move each form or treaty that is stored among the resources to the place that includes it."""
    resources = {resource.get("id"): resource for resource in root.iterfind("Resources//Resource")}
    for place in law.findall(".//IncludedDocument"):
        if (resource := resources.get(place.get("ResourceRef"))) is not None:
            place.extend(resource.findall("InternalVersion/XMLcontent"))
