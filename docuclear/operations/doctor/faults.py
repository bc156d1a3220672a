"""What a check finds, and what a repair does with the files that it replaces."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from docuclear.base.clock import now
from docuclear.home.folder import Home

FROM_A_BACKUP = "Restore a backup into a new folder with `docuclear restore`, and copy the file from there."
REBUILT_EXACTLY = "It was rebuilt from the archive, and has the same hash as before."


@dataclass(frozen=True)
class Fault:
    path: Path
    problem: str  # the rest of a sentence that starts with the path, such as "is missing."
    fix: str = FROM_A_BACKUP  # what a person must do, where there is no repair or it fails
    repair: Callable[[], str] | None = None  # says what it did


def after_name(name: str, message: str) -> str:
    """Another module's message about a file, as a fault's `problem`: without the name that it starts with."""
    if message.startswith(name):
        return message.removeprefix(name).lstrip(",: ")
    return f"has a fault. {message}"


def set_aside(home: Home, path: Path) -> str:
    """Moves it to data/set-aside, where nothing reads it. Returns its new path."""
    target = home.data / "set-aside" / f"{now():%Y%m%dT%H%M%S.%fZ}" / path.relative_to(home.data)
    target.parent.mkdir(parents=True, exist_ok=True)
    return str(path.rename(target).relative_to(home.root))
