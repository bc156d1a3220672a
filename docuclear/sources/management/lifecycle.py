"""Pausing, retiring, resuming and re-pointing. Each is an entry in the decision log, and none touches a version."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from docuclear.base.clock import now
from docuclear.base.redaction import hide_addresses, shown_address
from docuclear.home.decisions import append_decision
from docuclear.home.folder import Home
from docuclear.home.ledger.history import History
from docuclear.home.ledger.source import checked_source
from docuclear.home.ledger.table import LedgerSnapshot
from docuclear.home.private_addresses import save_full_addresses
from docuclear.home.watch_status import KIND, AddressChange, State, WatchDecision
from docuclear.sources.checks.schedule import must_wait
from docuclear.sources.listings.discovery import Discoveries
from docuclear.sources.management.registration import located
from docuclear.sources.trackers.registry import FieldTrackers

logger = logging.getLogger(__name__)


class RepointResult(NamedTuple):
    move: AddressChange  # redacted, so its two ends look alike where only a token differs
    is_moved: bool


def set_state(
    home: Home, source_ids: Sequence[str], state: State, note: str | None = None, *, with_entries: bool = False
) -> list[str]:
    """Sets all of them or none. Returns those that were in another state."""
    FieldTrackers(home).register()
    with home.ledger.update() as snapshot:
        chosen = {source_id: snapshot.history(source_id) for source_id in source_ids}
        if with_entries:
            chosen |= _entries(home, snapshot, source_ids)
        changed = {id_: history for id_, history in sorted(chosen.items()) if history.watch_status.state != state}
        if changed:
            _append_to_log(
                home,
                WatchDecision(tuple(changed), state, note=note, listings=tuple(source_ids) if with_entries else ()),
            )
        for history in changed.values():
            if state == "watched" and not must_wait(history, now()):
                history.request_now()
    for source_id in changed:
        logger.info("%s is now %s.", source_id, state)
    return list(changed)


def entries_left(home: Home, source_ids: Sequence[str], state: State) -> int:
    """How many entries of these listings `with_entries` would bring to that state."""
    entries = _entries(home, home.ledger.read(), source_ids)
    return sum(history.watch_status.state != state for history in entries.values())


def repoint_source(home: Home, source_id: str, address: str, typed_in: Path, note: str | None = None) -> RepointResult:
    """Fetches nothing. The next check compares what the new address gives with the last version, as usual."""
    trackers = FieldTrackers(home)
    trackers.register()
    source, schema = home.ledger.read().history(source_id).source, trackers.schema(source_id)
    is_listing = bool(schema) or Discoveries(home).settings(source_id).discover
    typed = checked_source(source_id, source.regime, source.type, address)
    url = located(typed, home, typed_in, is_listing=is_listing).address
    # A backup holds the graph's lock while it copies the log and then the ledger, which must agree on the address.
    with home.lock("graph"), home.ledger.update() as snapshot:
        history = snapshot.history(source_id)
        former = schema.url if schema else history.source.address
        if former == url:
            return RepointResult(AddressChange(shown_address(url), shown_address(url)), is_moved=False)
        move = AddressChange(shown_address(former), shown_address(url))
        if schema:
            move = replace(move, tracker_file=trackers.write_address(source_id, url))
        elif (move.former, move.to) != (former, url):
            home.mark_format()
            move = replace(move, kept_as=save_full_addresses(home.decisions_path, former, url))
        _append_to_log(home, WatchDecision((source_id,), move=move, note=note))
        history.source = history.source if schema else replace(history.source, address=url)
        history.failures.pop("check", None)  # a hold or a refusal was the old address's
        history.request_now()
    logger.info("%s is now watched at %s.", source_id, move.to)
    return RepointResult(move, is_moved=True)


def _entries(home: Home, snapshot: LedgerSnapshot, listing_ids: Sequence[str]) -> dict[str, History]:
    """All that these sources have discovered. An entry that was retired on its own stays so."""
    discoveries = Discoveries(home)
    return {
        source_id: history
        for source_id, history in snapshot.sources.items()
        for finder in discoveries.lineage(source_id)[:-1]
        if finder in listing_ids and (history.watch_status.state != "retired" or history.watch_status.follows_listing)
    }


def _append_to_log(home: Home, decision: WatchDecision) -> None:
    shown = replace(decision, note=decision.note and hide_addresses(decision.note))
    append_decision(home, KIND, msgspec.to_builtins(shown))
