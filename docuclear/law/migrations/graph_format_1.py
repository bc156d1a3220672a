"""Removes what format 1 left behind. It kept one store for each whole graph version, and working copies of those.

Its graph versions stay readable, as their stores are built again from the archive.
"""

import shutil

from docuclear.home.folder import Home

# Its databases on a server. They are removed with the other unused stores, as are its folders in `graph/stores`.
FORMAT_1_DATABASE = r"v\d+_[0-9a-f]{12}"


def remove_working_copies(home: Home) -> None:
    for name in ("draft", "rebuild", "pruned"):
        shutil.rmtree(home.graph_folder / name, ignore_errors=True)
