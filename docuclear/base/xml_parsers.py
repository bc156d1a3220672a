"""The XML and HTML parsers for all markup that comes from outside.

None of them reads a file or an address that the markup names, or loads a DTD. Entities are left unexpanded, and
libxml2's limits on depth and size apply, unless a caller asks otherwise. Each call makes a new parser, because a parser
keeps the errors of its last run and cannot be shared between threads.
"""

from contextlib import suppress
from io import BytesIO
from typing import Any, TypeAlias

from lxml import etree

from docuclear.base.errors import UnreadableError

Element: TypeAlias = etree._Element

_SAFE: dict[str, Any] = {"resolve_entities": False, "no_network": True, "load_dtd": False, "huge_tree": False}


def xml_parser(
    *, internal_entities: bool = False, recover: bool = False, remove_comments: bool = False, remove_pis: bool = False
) -> etree.XMLParser:
    """`internal_entities` expands those that the file itself defines. Any other entity is then an error."""
    options: dict[str, Any] = _SAFE | {"resolve_entities": "internal" if internal_entities else False}
    options |= {"recover": recover, "remove_comments": remove_comments, "remove_pis": remove_pis}
    parser: etree.XMLParser = etree.XMLParser(**options)
    return parser


def parse_xml(data: bytes, *, remove_comments: bool = False, remove_pis: bool = False) -> Element:
    """The root element, or an `UnreadableError` if the XML is not well formed."""
    try:
        return etree.fromstring(data, xml_parser(remove_comments=remove_comments, remove_pis=remove_pis))
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"Its XML is damaged or cut off. {error.msg}.") from error


def xml_pull_parser(*tags: str) -> "etree.XMLPullParser[Element]":
    """For a file too large to hold as a tree. It reports each of these elements as it ends."""
    return etree.XMLPullParser(tag=tags, **_SAFE)


def root_tag(data: bytes) -> str | None:
    """The tag of the first element, found without parsing the rest. None if the bytes do not open as XML."""
    with suppress(etree.XMLSyntaxError):
        for _, root in etree.iterparse(BytesIO(data), ("start",), recover=True, **_SAFE):
            return str(root.tag)
    return None


def html_parser(*, huge_tree: bool = False) -> etree.HTMLParser:
    """For text or UTF-8 bytes. It drops comments, and knows no entities but HTML's own.

    At a limit it stops and gives the tree so far, so look for fatal errors in its log. `huge_tree` raises the limits,
    for pages with very deep nesting or large inline images.
    """
    return etree.HTMLParser(
        encoding="utf-8", no_network=True, huge_tree=huge_tree, remove_comments=True, remove_pis=True
    )
