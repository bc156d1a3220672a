"""Whether a folder's report is current, from its opening tag. An idle `sync` asks this of every customer."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from docuclear.customers.layout import REPORT
from docuclear.home.watch_status import WatchStatus

# A report of an earlier form may show a listing's whole address, and is written again.
_STAMP = re.compile(
    rb'<html lang="en" data-form="2" data-run="(\d+)" data-sources="([\w -]*)" data-unwatched="([\w :-]*)">'
)


def unwatched_mark(source_ids: Iterable[str], unwatched: Mapping[str, WatchStatus]) -> str:
    states = ((id_, unwatched[id_]) for id_ in source_ids if id_ in unwatched)
    return " ".join(f"{id_}:{watch.state}:{watch.since:%Y-%m-%d}" for id_, watch in states)


def reported_run(folder: Path, unwatched: Mapping[str, WatchStatus]) -> int | None:
    """None where there is no report, or one of its sources has since been paused, retired or resumed."""
    found = _stamp(folder)
    if found and found[3].decode() == unwatched_mark(found[2].decode().split(), unwatched):
        return int(found[1])
    return None


def reported_sources(folder: Path) -> list[str]:
    return found[2].decode().split() if (found := _stamp(folder)) else []


def _stamp(folder: Path) -> re.Match[bytes] | None:
    try:
        with (folder / REPORT).open("rb") as report:
            return _STAMP.search(report.readline() + report.readline())
    except FileNotFoundError:
        return None
