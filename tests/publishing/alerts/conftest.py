import pytest

from tests.customers.conftest import assessed  # noqa: F401 (a fixture)
from tests.driving import sync, watch
from tests.publisher import act
from tests.publishing.alerts.helpers import send, set_routes, sync_and_send
from tests.publishing.alerts.servers import Webhook, mail_server


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def hook():
    with Webhook() as running:
        yield running


@pytest.fixture
def mailbox():
    with mail_server() as running:
        yield running


@pytest.fixture
def routed(home, publisher, hook):
    """One act at its baseline, and one route for the team."""
    watch(home, publisher.serve("act", act()))
    set_routes(home, team=hook.url())
    assert sync_and_send(home) == []
    return home


@pytest.fixture
def amend(home, publisher):
    """Serves new bytes and syncs. Returns the alerts' failures."""

    def amended(content, path="act", *, sending=True):
        publisher.serve(path, content)
        sync(home)
        return send(home) if sending else None

    return amended
