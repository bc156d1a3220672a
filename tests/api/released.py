"""A home that the released code wrote: the customer `apiary`, assessed and backed up, in a chain with no actors."""

import shutil
from pathlib import Path

from docuclear.home.folder import Home


def released_home(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "released" / "format-2.zip", tmp_path / "home")
    return Home.open(tmp_path / "home")


def edit(path, old, new):
    content = path.read_bytes()
    assert old in content
    path.write_bytes(content.replace(old, new))
