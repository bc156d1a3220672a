"""Writes the smallest Office files that are still real ones."""

import zipfile
from io import BytesIO
from xml.sax.saxutils import escape

from tests.documents.prose_samples import styled

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_OASIS = "urn:oasis:names:tc:opendocument:xmlns"
_WORD = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main"'


def zipped(parts):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _relation(kind, target):
    link = f'<Relationship Id="r1" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{link}</Relationships>'


def _package(parts):
    """The first part is the main one."""
    types = f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"/>'
    return zipped(
        {"[Content_Types].xml": types, "_rels/.rels": _relation("officeDocument", next(iter(parts))), **parts}
    )


def run(words):
    return f'<w:r><w:t xml:space="preserve">{escape(words)}</w:t></w:r>'


def paragraph(words, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{run(words)}</w:p>"


def word_file(body, **parts):
    """`parts` gives the content of others, such as `numbering`."""
    parts = {"document": f"<w:body>{body}</w:body>", **parts}
    return _package({f"word/{name}.xml": f"<w:{name} {_WORD}>{xml}</w:{name}>" for name, xml in parts.items()})


def docx(paragraphs):
    def properties(style):
        return f'<w:pStyle w:val="Heading{1 if style.size > 10 else 2}"/>' if style.bold else ""

    return word_file("".join(paragraph(words, properties(style)) for words, style in styled(paragraphs)))


def odt(paragraphs):
    def block(words, style):
        if style.bold:
            return f'<text:h text:outline-level="{1 if style.size > 10 else 2}">{escape(words)}</text:h>'
        return f"<text:p>{escape(words)}</text:p>"

    return open_document("".join(block(*pair) for pair in styled(paragraphs)))


def open_document(text, styles=""):
    names = " ".join(f'xmlns:{name}="{_OASIS}:{name}:1.0"' for name in ("office", "text", "style"))
    styles = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    body = f"<office:body><office:text>{text}</office:text></office:body>"
    content = f"<office:document-content {names}>{styles}{body}</office:document-content>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def rtf(paragraphs):
    def block(words, style):
        text = "".join(letter if letter.isascii() else f"\\u{ord(letter)}?" for letter in words)
        return "\\pard " + (f"{{\\b {text}}}" if style.bold else text) + "\\par\n"

    return ("{\\rtf1\\ansi\n" + "".join(block(*pair) for pair in styled(paragraphs)) + "}").encode()


def xlsx(name, rows):
    names = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main" xmlns:r="{_RELATIONS}"'
    cell = '<c r="{}{}" t="inlineStr"><is><t>{}</t></is></c>'
    data = "".join(
        f'<row r="{number}">{"".join(cell.format(chr(65 + at), number, text) for at, text in enumerate(row))}</row>'
        for number, row in enumerate(rows, 1)
    )
    sheets = f'<sheets><sheet name="{name}" sheetId="1" r:id="r1"/></sheets>'
    return _package(
        {
            "xl/workbook.xml": f"<workbook {names}>{sheets}</workbook>",
            "xl/_rels/workbook.xml.rels": _relation("worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f"<worksheet {names}><sheetData>{data}</sheetData></worksheet>",
        }
    )


def pptx(title, words):
    names = (
        f'xmlns:p="{_SCHEMAS}/presentationml/2006/main" xmlns:a="{_SCHEMAS}/drawingml/2006/main" xmlns:r="{_RELATIONS}"'
    )
    shape = (
        '<p:sp><p:nvSpPr><p:nvPr><p:ph type="{}"/></p:nvPr></p:nvSpPr>'
        "<p:txBody><a:p><a:r><a:t>{}</a:t></a:r></a:p></p:txBody></p:sp>"
    )
    shapes = shape.format("title", title) + shape.format("body", words)
    slides = '<p:sldIdLst><p:sldId id="256" r:id="r1"/></p:sldIdLst>'
    return _package(
        {
            "ppt/presentation.xml": f"<p:presentation {names}>{slides}</p:presentation>",
            "ppt/_rels/presentation.xml.rels": _relation("slide", "slides/slide1.xml"),
            "ppt/slides/slide1.xml": f"<p:sld {names}><p:cSld><p:spTree>{shapes}</p:spTree></p:cSld></p:sld>",
        }
    )
