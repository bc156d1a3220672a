import pytest

from docuclear.home.folder import Home
from tests.driving import sync
from tests.law.judging.conftest import model  # noqa: F401
from tests.survival import scenario


@pytest.fixture
def worked(home, publisher):
    """Three editions of an act, a page and a field tracker, of which two customers have been told."""
    scenario.set_up(home.root, publisher.serve("", b"").rstrip("/"))
    for edition in scenario.EDITIONS:
        publisher.pages |= edition
        sync(Home(home.root))
    return Home(home.root)
