"""Pausing, resuming, retiring and re-pointing sources. None of these alters a version, or fetches anything."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct, field

from docuclear.api._sources import address_warnings
from docuclear.base.errors import InputError
from docuclear.base.phrases import counted
from docuclear.home.folder import Home
from docuclear.home.watch_status import State
from docuclear.sources.management.lifecycle import entries_left, set_state
from docuclear.sources.management.lifecycle import repoint_source as change_address


class WatchStateChange(Struct, frozen=True):
    source_ids: list[str] = field(name="sourceIds")  # those that were in another state
    warnings: list[str]


class RepointedSource(Struct, frozen=True):
    """Tokens are hidden, so the two addresses look alike where only a token differs."""

    source_id: str = field(name="sourceId")
    old_url: str = field(name="from")
    new_url: str = field(name="to")
    changed: bool  # false if it was at that address already
    state: State
    tracker_file: str | None  # the file that was edited, for a field tracker
    warnings: list[str]


def pause_sources(
    home: Home, source_ids: Sequence[str], *, with_entries: bool = False, note: str | None = None, actor: str
) -> WatchStateChange:
    """Stops checking them for a while. `with_entries` includes all that a listing has discovered."""
    return _set_state(home.acting_as(actor), source_ids, "paused", with_entries, note)


def resume_sources(
    home: Home, source_ids: Sequence[str], *, with_entries: bool = False, note: str | None = None, actor: str
) -> WatchStateChange:
    """Watches paused or retired sources again."""
    return _set_state(home.acting_as(actor), source_ids, "watched", with_entries, note)


def retire_sources(
    home: Home, source_ids: Sequence[str], *, with_entries: bool = False, note: str | None = None, actor: str
) -> WatchStateChange:
    """Stops watching them for good. It is no repeal: their history and last text stay."""
    return _set_state(home.acting_as(actor), source_ids, "retired", with_entries, note)


def repoint_source(
    home: Home, source_id: str, address: str, *, relative_to: Path | None = None, note: str | None = None, actor: str
) -> RepointedSource:
    """Gives a source a new address. A path is relative to `relative_to`, or else to the home."""
    home = home.acting_as(actor)
    move, changed = change_address(home, source_id, address, relative_to or home.root, note)
    history = home.ledger.read().history(source_id)
    warnings = address_warnings(home, [history.source])
    state = history.watch_status.state
    return RepointedSource(source_id, move.former, move.to, changed, state, move.tracker_file, warnings)


def _set_state(
    home: Home, source_ids: Sequence[str], state: State, with_entries: bool, note: str | None
) -> WatchStateChange:
    if not source_ids:
        raise InputError("No source was named. Give at least one source's id.")
    changed, warnings = set_state(home, source_ids, state, note, with_entries=with_entries), []
    if left := entries_left(home, source_ids, state):
        warnings.append(f"This leaves out {counted(left, 'discovered source')}. To include those too, add --entries.")
    return WatchStateChange(changed, warnings)
