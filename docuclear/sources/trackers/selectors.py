"""The three languages of selector, told apart by how each starts."""

from functools import cache
from typing import TYPE_CHECKING

from docuclear.base.errors import InputError
from docuclear.documents.reading.selectors import to_xpath

if TYPE_CHECKING:
    from jsonpath import CompoundJSONPath, JSONPath
    from lxml.etree import XPath


def is_json_path(selector: str) -> bool:
    return selector.lstrip().startswith("$")


def check_selector(selector: str) -> None:
    if not selector.strip():
        raise InputError("It is empty. A selector that starts with # needs quotes, or YAML takes it for a comment.")
    (json_path if is_json_path(selector) else markup_path)(selector)


@cache
def json_path(selector: str) -> "JSONPath | CompoundJSONPath":
    import jsonpath

    try:
        return jsonpath.compile(selector.strip())
    except jsonpath.JSONPathError as error:
        raise InputError(
            f"{selector!r} is not a JSON path ({error.args[0]}). Write it like '$.fees[0].price'."
        ) from error


@cache
def markup_path(selector: str, in_xml: bool = False) -> "XPath":
    from lxml import etree

    text = selector.strip()
    is_xpath = text == "." or text.startswith(("/", "./", "../", "(", "@", "string(", "count(", "normalize-space("))
    try:
        return etree.XPath(text if is_xpath else to_xpath(text, in_xml=in_xml))
    except (etree.XPathError, ValueError) as error:
        raise InputError(f"{selector!r} is not XPath ({error}). Write it like '//td[2]'.") from error
