"""Finds the files of the rule packs. Nothing here parses one, so an idle `sync` can afford to import it."""

from pathlib import Path

from docuclear.base.files import yaml_files_in
from docuclear.base.hashing import sha256
from docuclear.home.decisions import decisions_of
from docuclear.home.folder import Home

SHIPPED = Path(__file__).with_name("packs")


def pack_files(home: Home) -> dict[str, Path]:
    """By name, shipped packs first. A home's pack replaces the shipped one of the same name."""
    return {path.stem: path for folder in (SHIPPED, home.rules_folder) for path in yaml_files_in(folder)}


def rules_digest(home: Home) -> str:
    """Changes when a pack is edited or a rule is reviewed."""
    packs = [(name, _content_digest(path)) for name, path in pack_files(home).items()]
    return sha256(repr((packs, [entry["hash"] for entry in decisions_of(home, "rule_review")])).encode())


def _content_digest(path: Path) -> str | None:
    try:
        return sha256(path.read_bytes())
    except OSError:
        return None  # reading the pack will say why
