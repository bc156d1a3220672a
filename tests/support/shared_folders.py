"""Folders that are costly to fill, and so are filled once for all of a run's parallel workers."""

import os

from docuclear.base.files import lock


def shared_folder(tmp_path_factory, kind, name, fill):
    """The first to ask calls `fill(folder)`, and those who want one of that kind wait. No test may change it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / kind / name
    with lock(folder.with_name("lock")):
        if not (folder / "complete").exists():
            folder.mkdir(exist_ok=True)
            fill(folder)
            (folder / "complete").touch()
    return folder
