"""A home's optional `docuclear.toml`."""

import re
import tomllib
from pathlib import Path
from typing import Annotated

import msgspec

from docuclear.errors import InputError
from docuclear.files import read_typed_text
from docuclear.reading.selectors import Selectors

_Positive = Annotated[float, msgspec.Meta(gt=0, le=1_000_000)]
_Address = Annotated[str, msgspec.Meta(pattern=r"^https?://[^@\s]+$")]


class JudgeSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    url: _Address
    model: str
    embedding_model: str | None = None
    embedding_url: _Address | None = None
    timeout_seconds: _Positive = 60


class SourceSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    keep: str | None = None
    ignore: str | None = None
    check_every_minutes: _Positive | None = None
    pinned: bool = False  # an EU act stays at the text that its address names
    discover: bool = False  # it is a sitemap, feed or index page, whose entries become sources
    match: str | None = None  # a regular expression that an entry's address must hold

    def __post_init__(self) -> None:
        try:
            re.compile(self.match or "")
        except re.error as error:
            raise InputError(f"match is {self.match!r}, which is not a regular expression: {error}") from error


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
    contact: Annotated[str, msgspec.Meta(pattern=r"^[ -~]{1,200}$")] | None = None  # for the User-Agent
    graph_url: Annotated[str, msgspec.Meta(pattern=r"^(ws|http)s?://[^@\s]+$")] | None = None
    sources: dict[str, SourceSettings] = {}

    def of(self, source_id: str) -> SourceSettings:
        return self.sources.get(source_id, SourceSettings())

    def selectors(self, source_id: str) -> Selectors:
        return Selectors(self.of(source_id).keep, self.of(source_id).ignore)


def load_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    try:
        return msgspec.convert(tomllib.loads(read_typed_text(path)), Settings)
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: {error}. The settings are {', '.join(Settings.__struct_fields__)}") from error
