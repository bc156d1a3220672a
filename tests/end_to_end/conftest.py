import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def wheel_command(tmp_path_factory):
    """The `docuclear` command of a wheel that is installed in an empty environment, outside the checkout."""
    folder = tmp_path_factory.mktemp("installed")
    python = folder / "venv" / "bin" / "python"

    def uv(*arguments):
        subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True, cwd=folder)

    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    uv("venv", "--python", sys.executable, "venv")
    pins = ROOT / "requirements.txt"
    uv("pip", "install", "--python", python, "--compile-bytecode", "--constraints", pins, *folder.glob("*.whl"))
    return python.with_name("docuclear")
