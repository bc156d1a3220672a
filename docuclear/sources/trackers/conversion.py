"""From the text that a selector finds to a value of the declared type, and the check that a value is one."""

import re
from contextlib import suppress
from datetime import date

from docuclear.base.errors import StoreError
from docuclear.base.values import NUMBER, to_boolean, to_date, to_number
from docuclear.documents.fields import FieldType, FieldValue, TrackerReading

_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d{1,2}[/.-]\d{1,2}[/.-]\d{4}|\d{1,2}(?:st|nd|rd|th)? [A-Za-z]{3,9},? \d{4}"
    r"|[A-Za-z]{3,9} \d{1,2}(?:st|nd|rd|th)?,? \d{4}"
)
_DECIMAL_COMMA = re.compile(r"\d,\d\d?(?!\d)|€ ?[1-9]\d{0,2}\.\d{3}(?!\d)|(?<!\d)[1-9]\d{0,2}\.\d{3} ?€")
_PYTHON_TYPES = {"number": (int, float), "text": (str,), "date": (str,), "boolean": (bool,), "list": (list,)}


def converted_value(texts: list[str], kind: FieldType) -> FieldValue:
    """A ValueError names what was expected, to end a sentence. It never guesses between two candidates."""
    if kind == "list":
        return list(texts)
    if kind == "text":
        return "\n".join(texts)
    values = {_scalar(text, kind) for text in texts}
    if len(values) > 1:
        raise ValueError(f"one {kind}, and the selector matches {len(texts)}. Narrow it, or use `type: list`")
    return values.pop()


def validate(reading: TrackerReading) -> None:
    """Refuses a write that its schema does not allow."""
    fields = reading.schema.fields
    for key, record in reading.records.items():
        for name, value in record.items():
            if name not in fields or not _is_a(value, fields[name].probe.type):
                raise StoreError(
                    f"The field {name} of '{key}' is '{value}', which schema {reading.schema_version} does not allow."
                )


def _scalar(text: str, kind: FieldType) -> str | int | float | bool:
    if kind == "boolean":
        return to_boolean(text)
    found: set[str | int | float]
    if kind == "number":
        if _DECIMAL_COMMA.search(text):
            raise ValueError("a point as the decimal mark. Set `decimal_comma` to match the page")
        found = {to_number(number[0]) for number in NUMBER.finditer(text)}
    else:
        with suppress(ValueError):
            return to_date(text).isoformat()
        found = {to_date(written).isoformat() for written in _DATE.findall(text)}
    if len(found) != 1:
        raise ValueError(f"one {kind}" + ". Pick it out with `pattern`" * bool(found))
    return found.pop()


def _is_a(value: FieldValue, kind: FieldType) -> bool:
    if type(value) not in _PYTHON_TYPES[kind]:
        return False
    try:
        return kind != "date" or bool(date.fromisoformat(str(value)))
    except ValueError:
        return False
