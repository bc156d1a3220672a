"""Removes old backups. Manifests go first, so that a crash leaves spare files, never a backup with a part missing."""

from collections.abc import Collection

from docuclear.operations.backups.repository import CUSTOMERS, OBJECTS, Repository, copy_at, object_key, snapshot_key


def apply_retention(repository: Repository, oldest: str, spared: Collection[str]) -> int:
    """Keeps the snapshots from `oldest` on, the newest, and every copy of `spared` customers. Returns how many went.

    It follows only a good backup, so the newest good snapshot always stays.
    """
    names, location = repository.snapshot_names(), repository.location
    expired = [name for name in names[:-1] if name < oldest]
    objects: set[str] = set()
    listed: set[tuple[str, str]] = set()
    for name in names[len(expired) :]:
        snapshot = repository.snapshot(name)
        objects.update(snapshot.files.values(), snapshot.archive)
        listed.update(snapshot.customers.items())
    location.delete([snapshot_key(name) for name in expired])

    keys = set(location.keys(CUSTOMERS))
    copies = {copy for copy in map(copy_at, keys) if copy and copy.org_id not in spared}
    old = (copy for copy in copies if copy.snapshot < oldest or copy.manifest_key not in keys)
    unwanted = sorted(copy for copy in old if (copy.chain_id, copy.snapshot) not in listed)
    location.delete([copy.manifest_key for copy in unwanted])
    cut_short = [key for key in keys if key.endswith(".tmp")]
    location.delete([*(copy.archive_key for copy in unwanted), *cut_short])
    location.delete(sorted(set(location.keys(OBJECTS)) - set(map(object_key, objects))))
    return len(expired)
