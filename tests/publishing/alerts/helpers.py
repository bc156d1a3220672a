import json

import feedparser

from docuclear.home.folder import Home
from docuclear.publishing.alerts.dispatch import send_alerts
from tests.driving import sync
from tests.publisher import act

SERVICE_FAILED = (
    "The service refused the message, or could not be reached."
    " Check the route's address and token, the service's certificate, and the network."
)


def within(days):
    return act({"2": f"A keeper must register each hive within {days} days."})


def set_routes(home, **routes):
    """Each is a URL, or a URL and its regimes."""
    pairs = {name: (route, []) if isinstance(route, str) else route for name, route in routes.items()}
    tables = (f"[alerts.{n}]\nurl = {json.dumps(url)}\nregimes = {json.dumps(of)}\n" for n, (url, of) in pairs.items())
    home.settings_path.write_text("".join(tables))


def send(home, *arguments, **options):
    """With the settings as they are now. Returns the failures."""
    return [str(outcome) for outcome in send_alerts(Home(home.root), *arguments, **options) if outcome.error]


def sync_and_send(home):
    sync(home)
    return send(home)


def entries(path):
    feed = feedparser.parse(path.read_bytes())
    assert (feed.bozo, feed.version) == (False, "atom10")
    return feed.entries
