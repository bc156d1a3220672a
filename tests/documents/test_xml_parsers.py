import re
from pathlib import Path

import pytest
from lxml import etree

import docuclear
from docuclear.base.errors import UnreadableError
from docuclear.base.xml_parsers import html_parser, parse_xml, root_tag, xml_parser, xml_pull_parser


def pulled(data):
    parser = xml_pull_parser("a")
    parser.feed(data)
    return parser.close()


PARSERS = {
    "strict": parse_xml,
    "pull": pulled,
    "internal entities": lambda data: etree.fromstring(data, xml_parser(internal_entities=True, recover=True)),
    "html": lambda data: etree.fromstring(data, html_parser()),
}


@pytest.mark.parametrize("declaration", ['[<!ENTITY e SYSTEM "{text}">]', 'SYSTEM "{dtd}"'])
@pytest.mark.parametrize("name", PARSERS)
def test_no_parser_reads_a_file_that_the_markup_names(tmp_path, name, declaration):
    (text := tmp_path / "words.txt").write_text("private")
    (dtd := tmp_path / "words.dtd").write_text('<!ENTITY e "private">')
    data = f"<!DOCTYPE a {declaration.format(text=text.as_uri(), dtd=dtd.as_uri())}><a>public &e;</a>".encode()
    words = PARSERS[name](data).xpath("string()")
    assert "public" in words
    assert "private" not in words


def test_a_files_own_entities_are_expanded_only_on_request():
    data = b'<!DOCTYPE a [<!ENTITY e "bees">]><a>&e;</a>'
    assert parse_xml(data).text is None
    assert etree.fromstring(data, xml_parser(internal_entities=True)).text == "bees"


@pytest.mark.parametrize("data", [b"<a><b>", b"<a>" * 300 + b"</a>" * 300], ids=["cut off", "too deep"])
def test_xml_that_cannot_be_read_whole_is_refused(data):
    with pytest.raises(UnreadableError, match="damaged or cut off"):
        parse_xml(data)


def test_the_root_is_named_even_if_the_rest_is_damaged():
    assert root_tag(b'<?xml version="1.0"?><feed xmlns="urn:x"><entry>') == "{urn:x}feed"
    assert root_tag(b"Plain words") is None


def test_html_is_utf8_whether_it_comes_as_bytes_or_text():
    page = '<meta charset="latin-1"><p>£5 <!-- draft -->fee'
    for given in (page, page.encode()):
        assert etree.fromstring(given, html_parser()).findtext(".//p") == "£5 fee"


def test_no_other_module_configures_a_parser():
    configures = re.compile(r"\b(?:(?:XML|HTML)(?:Pull)?Parser|iterparse)\(")
    modules = Path(docuclear.__file__).parent.rglob("*.py")
    assert [path.name for path in modules if configures.search(path.read_text("utf-8"))] == ["xml_parsers.py"]
