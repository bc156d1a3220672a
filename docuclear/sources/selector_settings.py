"""Writes a source's selectors into `docuclear.toml`, leaving the rest of the file as its owner wrote it."""

import tomlkit
from msgspec.structs import asdict

from docuclear.files import read_typed_text, write_atomically
from docuclear.home import Home
from docuclear.reading.selectors import Selectors
from docuclear.settings import load_settings


def save_selectors(home: Home, source_id: str, selectors: Selectors) -> None:
    path = home.settings_path
    load_settings(path)  # refuses a file that is broken, before it is edited
    settings = tomlkit.parse(read_typed_text(path) if path.exists() else "")
    sources = settings.setdefault("sources", tomlkit.table(is_super_table=True))
    sources[source_id] = {name: value for name, value in asdict(selectors).items() if value}
    write_atomically(path, tomlkit.dumps(settings).encode())
