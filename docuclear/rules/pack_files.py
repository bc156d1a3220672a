"""Where packs are. Nothing here parses one, so an idle `sync` can afford it."""

from pathlib import Path

from docuclear.home import Home

SHIPPED = Path(__file__).with_name("packs")


def pack_files(home: Home) -> dict[str, Path]:
    """By name, shipped packs first. A home's pack replaces the shipped one of the same name."""
    return {path.stem: path for folder in (SHIPPED, home.rules_folder) for path in yaml_files_in(folder)}


def yaml_files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in (".yaml", ".yml"))
