"""Dividing the sources that are behind among ingest runs."""

from collections.abc import Iterable, Sequence

from docuclear.home.ledger.table import LedgerSnapshot
from docuclear.sources.publishers.addresses import host_of
from docuclear_dagster.assets.partitions import BATCH_SIZE

_SMALLEST_SHARE = 25  # fewer sources than this take less time than starting a run for them


def next_batches(
    snapshot: LedgerSnapshot, behind: Iterable[str], under_way: Sequence[Sequence[str]], room: int
) -> list[list[str]]:
    """Up to `room` batches. None shares a source with another or with a run under way, nor a host to fetch from."""
    # An ingest run fetches the sources that are new, and two runs at one host would halve its delay.
    hosts = {id_: host_of(history.source.url) for id_, history in snapshot.sources.items() if history.requested}
    taken = {id_ for batch in under_way for id_ in batch}
    closed = {hosts.get(id_) for id_ in taken}
    free = sorted(set(behind) - taken, key=lambda id_: (hosts.get(id_, ""), id_))
    size = min(BATCH_SIZE, max(_SMALLEST_SHARE, -(-len(free) // max(room, 1))))
    batches: list[list[str]] = []
    for source_id in free:
        host, is_full = hosts.get(source_id), not batches or len(batches[-1]) >= size
        # A batch grows past its share to finish a host, as no other batch could take the rest.
        goes_on = bool(host and batches and hosts.get(batches[-1][-1]) == host and len(batches[-1]) < BATCH_SIZE)
        if goes_on:
            batches[-1].append(source_id)
        elif not (host and host in closed):
            if is_full and len(batches) >= room:
                break
            if is_full:
                batches.append([])
            batches[-1].append(source_id)
            closed.add(host)
    return batches
