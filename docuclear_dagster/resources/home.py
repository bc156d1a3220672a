"""The home that assets, sensors and the schedule work on."""

import dagster as dg

from docuclear.home.actors import DAEMON
from docuclear.home.folder import Home


class HomeResource(dg.ConfigurableResource):  # type: ignore[type-arg]
    """A DocuClear home: `path`, else DOCUCLEAR_HOME, else the current directory."""

    path: str | None = None
    actor: str = DAEMON

    def exists(self) -> bool:
        return Home(self.path).exists

    def open(self) -> Home:
        return Home.open(self.path).acting_as(self.actor)
