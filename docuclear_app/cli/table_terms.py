"""The filters of `table`, as they are typed."""

import csv
import re
from typing import TYPE_CHECKING

from docuclear.base.errors import InputError

if TYPE_CHECKING:
    from docuclear.operations.tables.table import Table

Terms = list[str] | None
_TERM = re.compile(r"\s*([^=!<>]+?)\s*(==|!=|<>|<=|>=|=|<|>) ?(.*)", re.DOTALL)


def filtered(
    rows: "Table", where: Terms, between: Terms, among: Terms, not_in: Terms, search: Terms, **calendar: Terms
) -> "Table":
    for method, terms in {"where": where, **calendar}.items():
        for term in terms or []:
            rows = getattr(rows, method)(*_parts(term, method, "FIELD=VALUE, or another operator"))
    for term in between or []:
        field, ends = _assignment(term, "between", "FIELD=LEAST..MOST")
        if ends.count("..") != 1:
            raise InputError(f"--between takes FIELD=LEAST..MOST, not {term!r}")
        rows = rows.between(field, *ends.split(".."))
    for option, method, terms in (("in", "in_", among), ("not-in", "not_in", not_in)):
        for term in terms or []:
            field, values = _assignment(term, option, "FIELD=A,B")
            if not values.strip():  # as from a shell variable that is not set, before a --remove
                raise InputError(f"--{option} {term} lists no value")
            listed = csv.reader(values.splitlines(keepends=True), skipinitialspace=True)
            rows = getattr(rows, method)(field, [value for line in listed for value in line])
    for term in search or []:
        rows = rows.search(*_assignment(term, "search", "FIELD=TEXT"))
    return rows


def _parts(term: str, option: str, form: str) -> tuple[str, ...]:
    if not (found := _TERM.fullmatch(term)):
        raise InputError(f"--{option} takes {form}, not {term!r}")
    return found.groups()


def _assignment(term: str, option: str, form: str) -> tuple[str, str]:
    field, sign, value = term.partition("=")
    if not sign:
        raise InputError(f"--{option} takes {form}, not {term!r}")
    return field.strip(), value
