"""The starter sources."""

import tomllib
from importlib.resources import files

import msgspec

from docuclear.home.folder import Home
from docuclear.home.ledger.source import Source, checked_source
from docuclear.home.settings import SourceSettings
from docuclear.sources.management.registration import add_sources


def add_starter_sources(home: Home) -> list[Source]:
    """Fetches nothing. An id that the home has already is left as it is."""
    listed = tomllib.loads(files("docuclear.sources.publishers").joinpath("starter.toml").read_text(encoding="utf-8"))
    taken, added = home.ensure().ledger.read().sources, []
    for source_id, entry in listed.items():
        if source_id not in taken:
            source = checked_source(source_id, entry["regime"], entry["type"], entry["url"])
            added += add_sources(home, [source], settings=msgspec.convert(entry.get("settings", {}), SourceSettings))
    return added
