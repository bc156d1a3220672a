"""Sharing hosts among check runs. A run holds each host only until that host's sources have been checked.

Hosts are hashed into a few lanes, each with its own run: a slow host must delay no other, and a thousand hosts must not
make a thousand runs.
"""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager

import msgspec

from docuclear.base.clock import now
from docuclear.base.files import write_atomically
from docuclear.home.folder import Home
from docuclear.sources.checks.schedule import due_sources
from docuclear.sources.publishers.addresses import host_of

_CLAIMS = "host_claims"
_CLAIMS_LOCK = "host_claims_gate"  # so that no claim is read, or taken for a dead run's, while it is being made


class _ClaimedSource(msgspec.Struct, array_like=True):
    host: str
    source_id: str
    last_checked_at: str | None  # when it was claimed; compared only for equality, as machines' clocks differ


def due_by_host(home: Home) -> dict[str, list[str]]:
    due, histories = due_sources(home, now()), home.ledger.read().sources
    hosts = defaultdict(list)
    for source_id in filter(histories.__contains__, due):
        hosts[host_of(histories[source_id].source.url)].append(source_id)
    return hosts


def group_by_host(hosts: Iterable[str], count: int) -> dict[int, list[str]]:
    """A host keeps its lane whatever other hosts come and go."""
    lanes = defaultdict(list)
    for host in sorted(hosts):
        lanes[zlib.crc32(host.encode()) % count].append(host)
    return lanes


@contextmanager
def claim_hosts(home: Home, run_id: str, hosts: Collection[str] | None) -> Iterator[list[str]]:
    """Gives the due sources of these hosts, or of all, less the hosts that another run holds."""
    with ExitStack() as held:
        with home.lock(_CLAIMS_LOCK):
            taken = set[str]().union(*_live_claims(home).values())
            due = {h: ids for h, ids in due_by_host(home).items() if h not in taken and (hosts is None or h in hosts)}
            checked = _last_checked(home)
            claim = [_ClaimedSource(host, id_, checked.get(id_)) for host, ids in due.items() for id_ in ids]
            write_atomically(home.locks_folder / _CLAIMS / f"{run_id}.json", msgspec.json.encode(claim))
            held.enter_context(home.lock(f"{_CLAIMS}/{run_id}"))
        yield [claimed.source_id for claimed in claim]


def claimed_hosts(home: Home) -> dict[str, set[str]]:
    """For each live run's id, the hosts that it has yet to finish."""
    with home.lock(_CLAIMS_LOCK):
        return _live_claims(home)


def _live_claims(home: Home) -> dict[str, set[str]]:
    live = {}
    for path in home.locks_folder.glob(f"{_CLAIMS}/*.json"):
        try:
            with home.lock(f"{_CLAIMS}/{path.stem}", wait=False):
                path.with_suffix("").unlink(missing_ok=True)
                path.unlink()
        except BlockingIOError:
            live[path.stem] = msgspec.json.decode(path.read_bytes(), type=list[_ClaimedSource])
    checked = _last_checked(home) if live else {}
    return {
        run_id: {each.host for each in claim if checked.get(each.source_id) == each.last_checked_at}
        for run_id, claim in live.items()
    }


def _last_checked(home: Home) -> dict[str, str]:
    return {source_id: check.last_checked_at.isoformat() for source_id, check in home.checks.read().items()}
