"""The real Total.js, from npm."""

import os
import subprocess

from docuclear.base.files import lock


def installed(npm, package, tmp_path_factory):
    """A folder whose `node_modules` holds the package. Parallel workers share it, and one install runs at a time."""
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "npm"
    folder, options = shared / package, ["--prefer-offline", "--ignore-scripts", "--no-audit", "--no-update-notifier"]
    with lock(shared / "lock"):
        if not (folder / "whole").exists():
            subprocess.run([npm, "install", "--loglevel=error", *options, "--prefix", folder, package], check=True)
            (folder / "whole").touch()
    return folder
