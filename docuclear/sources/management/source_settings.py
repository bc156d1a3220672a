"""Writes sources' settings into `docuclear.toml`, leaving the rest of the file as its owner wrote it."""

from collections.abc import Sequence

import msgspec
import tomlkit

from docuclear.base.files import read_typed_text, write_atomically
from docuclear.home.folder import Home
from docuclear.home.settings import SourceSettings, load_settings


def save_source_settings(home: Home, source_ids: Sequence[str], given: SourceSettings) -> None:
    path = home.settings_path
    load_settings(path)  # refuses a file that is broken, before it is edited
    settings = tomlkit.parse(read_typed_text(path) if path.exists() else "")
    sources = settings.setdefault("sources", tomlkit.table(is_super_table=True))
    for source_id in source_ids:
        sources[source_id] = msgspec.to_builtins(given)
    write_atomically(path, tomlkit.dumps(settings).encode())
    vars(home).pop("settings", None)
