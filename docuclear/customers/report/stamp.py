"""Which run a folder's report describes. An idle `sync` asks this of every customer."""

import re
from pathlib import Path

from docuclear.customers.layout import REPORT

_RUN = re.compile(rb'<html lang="en" data-run="(\d+)">')


def reported_run(folder: Path) -> int | None:
    try:
        with (folder / REPORT).open("rb", buffering=0) as report:
            found = _RUN.search(report.read(100))
    except FileNotFoundError:
        return None
    return int(found[1]) if found else None
