"""Conventions of the source that neither ruff nor import-linter can check."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = ("docuclear", "docuclear_dagster", "docuclear_app")


def test_no_two_public_classes_share_a_name():
    places = defaultdict(list)
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                places[node.name].append(str(path.relative_to(ROOT)))
    assert "LedgerSnapshot" in places
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
