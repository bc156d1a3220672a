"""The links, errors and percentage formats of an xlsx file's cells, read from its XML.

Calamine reads the values, but gives no link, and gives an error as an empty cell.
"""

import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from zipfile import ZipFile, is_zipfile

from lxml import etree
from xlsxwriter.utility import xl_cell_to_rowcol

from docuclear.base.errors import InputError
from docuclear.base.xml_parsers import Element, xml_parser, xml_pull_parser

_WORKBOOK, _STYLES = "xl/workbook.xml", "xl/styles.xml"
_MOST_BYTES = 200_000_000  # of the parts that are read whole
_MOST_SHEET_BYTES = 1_000_000_000  # a million formatted rows of 40 columns
_MOST_CELLS = 20_000_000  # calamine takes memory for every cell up to the furthest, filled or not
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_BUILT_IN_PERCENTAGES = {"9", "10"}
_LINK_FORMULA = re.compile(r'\s*HYPERLINK\(\s*"([^"]+)"\s*[,;)]', re.IGNORECASE)
_CHUNK = 1 << 16
Position = tuple[int, int]


@dataclass
class CellDetails:
    links: dict[Position, str] = field(default_factory=dict)
    faults: dict[Position, str] = field(default_factory=dict)  # calamine gives these cells as empty
    percentages: set[Position] = field(default_factory=set)


def read_cell_details(data: bytes) -> dict[str, CellDetails]:
    """By sheet name. Other kinds of workbook have none."""
    if not is_zipfile(io.BytesIO(data)):
        return {}
    with ZipFile(io.BytesIO(data)) as package:
        for is_sheet, most in ((False, _MOST_BYTES), (True, _MOST_SHEET_BYTES)):
            if sum(m.file_size for m in package.infolist() if bool(_SHEET.fullmatch(m.filename)) == is_sheet) > most:
                raise InputError(f"It unpacks to over {most // 10**6:,} MB. Copy the list to a new workbook.")
        if _WORKBOOK not in package.namelist():
            return {}
        targets, percentages = _targets(package, _WORKBOOK), _percentage_styles(package)
        parts = {s.get("name", ""): targets[_relation(s)] for s in _part(package, _WORKBOOK).iter("{*}sheet")}
        return {
            name: _details(package, posixpath.join("xl", at).lstrip("/"), percentages) for name, at in parts.items()
        }


def _details(package: ZipFile, name: str, percentages: set[str]) -> CellDetails:
    details, targets, height, width = CellDetails(), _targets(package, name), 0, 0
    for cell in _filled_cells_and_links(package, name):
        if etree.QName(cell).localname == "hyperlink":
            if target := targets.get(_relation(cell)):
                details.links[_position(cell.get("ref", "").partition(":")[0])] = target
            continue
        if not (reference := cell.get("r")):
            continue
        at, value, formula = _position(reference), cell.findtext("{*}v"), cell.findtext("{*}f")
        height, width = max(height, at[0] + 1), max(width, at[1] + 1)
        if height * width > _MOST_CELLS:
            raise InputError(f"A sheet reaches as far as cell {reference}. Copy the list to a new workbook.")
        if link := _LINK_FORMULA.match(formula or ""):
            details.links[at] = link[1]
        if cell.get("t") == "e":
            details.faults[at] = f"Cell {reference} holds the error {value}. Correct it, or empty it."
        elif formula is not None and not value and cell.get("t") != "str":
            details.faults[at] = f"Cell {reference} is a formula with no saved result. Open the file and save it again."
        if cell.get("s") in percentages:
            details.percentages.add(at)
    return details


def _filled_cells_and_links(package: ZipFile, name: str) -> Iterator[Element]:
    """A row at a time, as a sheet has an element for each cell that was ever formatted."""
    if name not in package.namelist():
        return
    parser = xml_pull_parser("{*}row", "{*}hyperlink")
    with package.open(name) as stream:
        while chunk := stream.read(_CHUNK):
            parser.feed(_without_empty_rows(chunk))
            for _, element in parser.read_events():
                if etree.QName(element).localname == "hyperlink":
                    yield element
                    continue
                yield from (cell for cell in element if len(cell))
                element.clear()
                if (rows := element.getparent()) is not None and rows[0] is not element:
                    del rows[0]
    parser.close()


def _without_empty_rows(chunk: bytes) -> bytes:
    """Where only rows have end tags, no cell has content. Parsing a million such rows would take seconds."""
    start, end = chunk.find(b"<row "), chunk.rfind(b"<row ")
    is_empty = start < end and chunk.count(b"</", start, end) == chunk.count(b"</row>", start, end)
    return chunk[:start] + chunk[end:] if is_empty else chunk


def _position(reference: str) -> Position:
    if not re.fullmatch(r"[A-Z]{1,3}\d+", reference := reference.upper().replace("$", "")):
        raise ValueError(f"{reference!r} names no cell")
    row, column = xl_cell_to_rowcol(reference)
    return row, column


def _percentage_styles(package: ZipFile) -> set[str]:
    styles = _part(package, _STYLES)
    codes = {form.get("numFmtId"): form.get("formatCode", "") for form in styles.iterfind("{*}numFmts/{*}numFmt")}
    forms = _BUILT_IN_PERCENTAGES | {id_ for id_, code in codes.items() if "%" in re.sub(r'"[^"]*"|\\.', "", code)}
    return {str(at) for at, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")) if style.get("numFmtId") in forms}


def _targets(package: ZipFile, name: str) -> dict[str, str]:
    folder, file = posixpath.split(name)
    relations = _part(package, f"{folder}/_rels/{file}.rels").iter("{*}Relationship")
    return {relation.get("Id", ""): relation.get("Target", "") for relation in relations}


def _relation(element: Element) -> str:
    return next((str(value) for name, value in element.items() if str(name).endswith("}id")), "")


def _part(package: ZipFile, name: str) -> Element:
    """A part that is left out is read as an empty one."""
    content = package.read(name) if name in package.namelist() else b"<none/>"
    return etree.fromstring(content, xml_parser())
