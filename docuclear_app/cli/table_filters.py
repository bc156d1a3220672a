"""The filters of `table`, as they are typed."""

import csv
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from docuclear.base.errors import InputError

if TYPE_CHECKING:
    from docuclear.api.tables import FilterKind, RowFilter

Terms = list[str] | None
_COMPARISON = re.compile(r"\s*([^=!<>]+?)\s*(==|!=|<>|<=|>=|=|<|>) ?(.*)", re.DOTALL)
_FORMS = {"between": "FIELD=LEAST..MOST", "in": "FIELD=A,B", "not_in": "FIELD=A,B", "search": "FIELD=TEXT"}


def parse_filters(options: Mapping["FilterKind", Terms]) -> list["RowFilter"]:
    from docuclear.api.tables import RowFilter

    return [RowFilter(kind, *_parse(kind, term)) for kind, terms in options.items() for term in terms or []]


def _parse(kind: "FilterKind", term: str) -> tuple[str, list[str]]:
    """The field and the operands."""
    option = f"--{kind.replace('_', '-')}"
    if kind not in _FORMS:
        if not (found := _COMPARISON.fullmatch(term)):
            raise InputError(f"{option} takes FIELD=VALUE, or another operator, not '{term}'.")
        return found[1], [found[2], found[3]]
    field, sign, value = term.partition("=")
    if not sign or (kind == "between" and value.count("..") != 1):
        raise InputError(f"{option} takes {_FORMS[kind]}, not '{term}'.")
    if kind in ("between", "search"):
        return field.strip(), value.split("..") if kind == "between" else [value]
    if not value.strip():  # as from a shell variable that is not set, before a --remove
        raise InputError(f"{option} {term} lists no value. Give at least one.")
    lines = csv.reader(value.splitlines(keepends=True), skipinitialspace=True)
    return field.strip(), [cell for line in lines for cell in line]
