"""A list of sources in a CSV, TSV or xlsx file."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from docuclear.base.errors import InputError
from docuclear.base.names import regime_key
from docuclear.base.redaction import shown_address
from docuclear.base.spreadsheets.reader import read_sheets
from docuclear.base.spreadsheets.rows import Cell, Sheet, SheetRow, heading_key, raise_problems
from docuclear.documents.celex import celex_address
from docuclear.documents.reading.selectors import NO_SELECTORS, Selectors
from docuclear.home.folder import Home
from docuclear.home.ledger.source import SOURCE_TYPES, Source, checked_source
from docuclear.sources.management.registration import located

_COLUMNS = "id", "regime", "type", "url"
_HEADINGS = {f"{prefix}{name}": name for name in _COLUMNS for prefix in ("", "source")}
_URL_SYNONYMS = dict.fromkeys(("address", "link", "path"), "url")  # where no column is called `url`
_TYPES = set(map(heading_key, SOURCE_TYPES))
_BARE_ADDRESS = re.compile(r"(?:www\.|[\w-]+(?:\.[a-z][\w-]*)+/)\S+", re.IGNORECASE)


class SourceList(NamedTuple):
    sources: list[Source]
    places: dict[str, str]  # by id
    warnings: list[str]


def read_source_list(
    path: Path, home: Home, selectors: Selectors = NO_SELECTORS, *, is_listing: bool = False
) -> SourceList:
    """Every source in the file, or an error that names each bad row. Paths are relative to the file."""
    sheets = [sheet for sheet in read_sheets(path, _HEADINGS | _URL_SYNONYMS) if sheet]
    listed = [(row, header) for sheet in sheets for row, header in _below_headers(sheet)]
    if not any(_is_header(row) for sheet in sheets for row in sheet):
        raise InputError(f"{path} has no header. Give it a row that names the columns {', '.join(_COLUMNS)}.")
    if not listed:
        raise InputError(f"{path} lists no sources. Put one on each row below the header.")
    sources: dict[str, Source] = {}
    places, problems = dict[str, str](), []
    for row, header in listed:
        try:
            source = located(_source(row, header), home, path.parent, selectors, is_listing=is_listing)
            if sources.setdefault(source.id, source) != source:
                raise InputError(f"The id {source.id!r} is at {places[source.id]} too. Give each source its own.")
            places.setdefault(source.id, row.place)
        except InputError as error:
            problems.append(f"{row.place}: {error}")
    raise_problems(problems)
    return SourceList(list(sources.values()), places, _warn_of_unread_parts(sheets))


def _below_headers(sheet: Sheet) -> Iterator[tuple[SheetRow, SheetRow]]:
    """Each row with the header above it. Whatever is above the first header is a title."""
    first = next((at for at, row in enumerate(sheet) if _is_header(row)), len(sheet))
    for row in sheet[first:]:
        if _is_header(row):
            header = _checked_header(row)
        else:
            yield row, header
    for row in sheet[:first] if sheet[first:] else ():  # as after a sort that took the header for a row
        cells = _cells(row, sheet[first])
        if len(row.filled) > 2 and (heading_key(cells["type"].text) in _TYPES or "://" in cells["url"].text):
            raise InputError(f"{row.place}: This source is above the header. Move the header to the top.")


def _cells(row: SheetRow, header: SheetRow) -> dict[str, Cell]:
    return {name: row.cell(column) for name, column in _columns(header).items()}


def _columns(row: SheetRow) -> dict[str, int]:
    keys = [heading_key(cell.text) for cell in row.cells]
    return {names[key]: at for names in (_URL_SYNONYMS, _HEADINGS) for at, key in enumerate(keys) if key in names}


def _is_header(row: SheetRow) -> bool:
    """One that lacks a column is a header too, so that its rows are not skipped silently."""
    return len(_columns(row)) >= len(_COLUMNS) - 1


def _checked_header(row: SheetRow) -> SheetRow:
    names = [_HEADINGS.get(heading_key(cell.text)) for cell in row.cells]
    for name in _COLUMNS:
        if name not in _columns(row):
            raise InputError(f"{row.place}: The header has no column `{name}`. Add it.")
        if names.count(name) > 1:
            raise InputError(f"{row.place}: Two columns are called `{name}`. Rename one.")
    return row


def _source(row: SheetRow, header: SheetRow) -> Source:
    row.check_fits(header)
    cells = _cells(row, header)
    if empty := [name for name in _COLUMNS if not cells[name].checked_text()]:
        raise InputError(f"It has no {' and no '.join(empty)}. Fill in the row, or delete it.")
    source_id, regime, kind = (cells[name].text for name in _COLUMNS[:3])
    if re.search(r"[;\n]", regime):
        raise InputError(f"{regime!r} is more than one regime. Give the source a row and an id for each.")
    if re.search(r"\s\w+://", cells["url"].text) and not cells["url"].link:
        raise InputError("The url holds more than an address. Leave only that, with a row and an id for each.")
    is_only_case = source_id.isascii() and " " not in source_id
    return checked_source(
        source_id.lower() if is_only_case else source_id, regime_key(regime), kind, _url(cells["url"])
    )


def _url(cell: Cell) -> str:
    """A cell may show a title and link to the address. Typing over a linked address leaves the old link behind it."""
    if not cell.link or celex_address(cell.text):
        return cell.text
    is_bare = _BARE_ADDRESS.fullmatch(cell.text) and "://" in cell.link
    if "://" not in cell.text and not is_bare:
        return cell.link if "://" in cell.link else unquote(cell.link)
    shown = f"{cell.link.partition('://')[0]}://{cell.text}" if is_bare else cell.text
    if len({unquote(url.partition("#")[0]).rstrip("/").lower() for url in (shown, cell.link)}) > 1:
        text, link = shown_address(cell.text), shown_address(cell.link)
        raise InputError(f"The url shows {text} but links to {link}. Correct one, or remove the link.")
    return shown


def _warn_of_unread_parts(sheets: list[Sheet]) -> list[str]:
    headers = [row for sheet in sheets for row in sheet if _is_header(row)]
    names = {row.cells[at].text: None for row in headers for at in row.filled if at not in _columns(row).values()}
    warnings = [f"These columns are not read: {', '.join(names)}."] if names else []
    skipped = (sheet[0].place.rpartition(" row ")[0] for sheet in sheets if not any(map(_is_header, sheet)))
    return warnings + [f"{name} has no header, and is not read." for name in skipped]
