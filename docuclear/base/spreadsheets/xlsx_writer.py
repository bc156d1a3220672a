"""One worksheet that is ready to read: a frozen header with filters, typed cells, and columns that fit."""

import io
from collections.abc import Sequence
from datetime import date, datetime

from xlsxwriter import Workbook

from docuclear.base.errors import InputError

_MOST_ROWS = 1_048_575
_WIDEST = 70  # characters; longer text wraps
_FILTER_BUTTON = 3
_LINE_POINTS, _MOST_LINES = 15, 27  # a row can be no taller
_FIRST_YEAR = 1901  # Excel's calendar starts in 1900, and is a day out at first
_DAY, _MOMENT = "yyyy-mm-dd", 'yyyy-mm-dd hh:mm "UTC"'


def to_xlsx(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> bytes:
    if len(rows) > _MOST_ROWS:
        raise InputError(f"There are {len(rows):,} rows, and a worksheet holds {_MOST_ROWS:,}. Write a .csv file.")
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True, "remove_timezone": True}) as book:
        sheet, top = book.add_worksheet(title), {"valign": "top"}
        # The prefix keeps text from turning into a formula or a number when someone edits the cell.
        text = book.add_format(top | {"text_wrap": True, "quote_prefix": True})
        plain, day, moment = (book.add_format(top | {"num_format": form}) for form in ("General", _DAY, _MOMENT))
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E8ECF1"})
        for column, name in enumerate(header):
            sheet.write_string(0, column, name, heading)
            widest = max((_width(row[column]) for row in rows), default=0)
            sheet.set_column(column, column, min(_WIDEST, max(len(name) + _FILTER_BUTTON, widest)) + 2)
        for number, row in enumerate(rows, start=1):
            # Not every program fits a row to its wrapped text.
            sheet.set_row(number, _LINE_POINTS * min(_MOST_LINES, max(map(_lines, row))))
            for column, value in enumerate(row):
                match value:
                    case None | "":
                        pass
                    case bool():
                        sheet.write_boolean(number, column, value, plain)
                    case int() | float():
                        sheet.write_number(number, column, value, plain)
                    case date() if value.year >= _FIRST_YEAR:
                        sheet.write_datetime(number, column, value, moment if isinstance(value, datetime) else day)
                    case _:
                        sheet.write_string(number, column, str(value), text)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(header) - 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        sheet.set_landscape()
        sheet.repeat_rows(0)
    return content.getvalue()


def _lines(value: object) -> int:
    return sum(len(line) // (_WIDEST + 1) + 1 for line in value.split("\n")) if isinstance(value, str) else 1


def _width(value: object) -> int:
    if isinstance(value, datetime):
        return len(_MOMENT)
    return 0 if value is None else max(map(len, str(value).split("\n")))
