"""A home's optional `docuclear.toml`."""

import tomllib
from pathlib import Path
from typing import Annotated

import msgspec

from docuclear.errors import InputError
from docuclear.files import read_typed_text
from docuclear.reading.selectors import NO_SELECTORS, Selectors

_Positive = Annotated[float, msgspec.Meta(gt=0, le=1_000_000)]
_Address = Annotated[str, msgspec.Meta(pattern=r"^https?://[^@\s]+$")]


class JudgeSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    url: _Address
    model: str
    embedding_model: str | None = None
    embedding_url: _Address | None = None
    timeout_seconds: _Positive = 60


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    check_every_minutes: _Positive = 60
    host_delay_seconds: Annotated[float, msgspec.Meta(ge=0, le=3600)] = 5
    fetch_timeout_seconds: _Positive = 120
    largest_download_mb: _Positive = 100
    graph_versions_kept: Annotated[int, msgspec.Meta(ge=2)] = 5
    judge: JudgeSettings | None = None
    backup_to: Annotated[str, msgspec.Meta(min_length=1)] = "backups"
    backup_endpoint: _Address | None = None  # no keys in it
    backup_days_kept: Annotated[int, msgspec.Meta(ge=1, le=36_500)] = 30
    sources: dict[str, Selectors] = {}

    def selectors(self, source_id: str) -> Selectors:
        return self.sources.get(source_id, NO_SELECTORS)


def load_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    try:
        return msgspec.convert(tomllib.loads(read_typed_text(path)), Settings)
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: {error}. The settings are {', '.join(Settings.__struct_fields__)}") from error
