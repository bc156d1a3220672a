"""Tells the team, once, of the changes that the first release hid as noise."""

from collections.abc import Collection

from docuclear.home.decisions import append_decision, decisions_of
from docuclear.home.folder import Home
from docuclear.law.judging.once_hidden import sources_once_hidden

_TOLD = "noise_shown"


def sources_to_retell(home: Home) -> set[str]:
    if not (source_ids := sources_once_hidden(home)):
        return source_ids
    return source_ids - {id_ for entry in decisions_of(home, _TOLD) for id_ in entry["detail"]["sourceIds"]}


def versions_to_retell(home: Home, source_id: str) -> set[int]:
    from docuclear.law.timeline.noise import IS_LOWERED
    from docuclear.law.timeline.parquet import read_stores

    return set(read_stores(home.timeline_folder / source_id, "changes")[1][0].filter(IS_LOWERED)["version"])


def record_retold(home: Home, source_ids: Collection[str]) -> None:
    if source_ids:
        append_decision(home, _TOLD, {"sourceIds": sorted(source_ids)})
