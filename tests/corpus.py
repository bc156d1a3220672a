"""Real publishers' documents, from the folder in DOCUCLEAR_CORPUS. Tests that need them skip without it."""

import gzip
import json
import os
from pathlib import Path

import pytest

from tests.support.markers import require_marker

FOLDER = Path(os.environ.get("DOCUCLEAR_CORPUS") or "missing-corpus").absolute()
needs_corpus = pytest.mark.corpus


def corpus_bytes(name):
    require_marker("corpus")
    data = (FOLDER / name).read_bytes()
    return gzip.decompress(data) if name.endswith(".gz") else data


def manifest(folder):
    return json.loads((FOLDER / folder / "manifest.json").read_text(encoding="utf-8"))
