"""The real Total.js, from npm."""

import subprocess

from tests.support.shared_folders import shared_folder


def node_modules_with(npm, package, tmp_path_factory):
    def install(folder):
        options = "--loglevel=error", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-update-notifier"
        subprocess.run([npm, "install", *options, "--prefix", folder, package], check=True)

    return shared_folder(tmp_path_factory, "npm", package, install) / "node_modules"
