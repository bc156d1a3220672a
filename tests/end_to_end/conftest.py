import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.shared_folders import shared_folder

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def wheel_command(tmp_path_factory):
    """The `docuclear` command of a wheel that is installed in an empty environment, outside the checkout."""
    return shared_folder(tmp_path_factory, "wheel", "installed", _install_wheel) / "venv" / "bin" / "docuclear"


def _install_wheel(folder):
    def uv(*arguments):
        subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True, cwd=folder)

    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    uv("venv", "--clear", "--python", sys.executable, "venv")
    # Nothing is compiled ahead, as the product imports a small part of what its dependencies hold.
    uv("pip", "install", "--python", "venv", "--constraints", ROOT / "requirements.txt", *folder.glob("*.whl"))
