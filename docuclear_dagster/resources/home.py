"""The home that assets, sensors and the schedule work on."""

import dagster as dg

from docuclear.base.logs import configure_logging
from docuclear.home.actors import DAEMON
from docuclear.home.folder import Home


class HomeResource(dg.ConfigurableResource):  # type: ignore[type-arg]
    """A DocuClear home: `path`, else DOCUCLEAR_HOME, else the current directory."""

    path: str | None = None
    actor: str = DAEMON

    def setup_for_execution(self, context: dg.InitResourceContext) -> None:
        if self.actor == DAEMON:  # a command has set up its own logging
            configure_logging()

    def exists(self) -> bool:
        return Home(self.path).exists

    def open(self) -> Home:
        return Home.open(self.path).acting_as(self.actor)
