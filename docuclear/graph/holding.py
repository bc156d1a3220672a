"""A home's draft, under the graph lock."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from docuclear.graph.draft import Draft
from docuclear.graph.server import Server
from docuclear.graph.stores import Folders, Stores
from docuclear.graph.versions import GraphVersions
from docuclear.home import Home


@dataclass
class _Hold:
    until: ExitStack
    draft: Draft | None = None


_KEPT: ContextVar[_Hold] = ContextVar("kept")


def stores_of(home: Home) -> Stores:
    url = home.settings.graph_url
    return Server(url, home.workspace_id) if url else Folders(home.graph_folder)


def draft_of(home: Home) -> Draft:
    return Draft(home.graph_folder / "draft", home.archive, stores_of(home), GraphVersions(home.graph_folder).draft_id)


@contextmanager
def held_draft(home: Home) -> Iterator[Draft]:
    with ExitStack() as own:
        hold = _KEPT.get(_Hold(own))
        if hold.draft is None:
            with ExitStack() as taken:
                taken.enter_context(home.lock("graph"))
                hold.draft = taken.enter_context(closing(draft_of(home)))
                hold.until.enter_context(taken.pop_all())
        yield hold.draft


@contextmanager
def keeping_draft_open() -> Iterator[None]:
    """From its first use to the end of the block, up to one promotion. Each opening reads the whole store."""
    with ExitStack() as until:
        until.callback(_KEPT.reset, _KEPT.set(_Hold(until)))
        yield
