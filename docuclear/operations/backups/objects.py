"""Sending shared files. Each is sent once and serves every later snapshot, so a damaged one is sent again."""

import gzip
from contextlib import suppress

import msgspec

from docuclear.base.hashing import sha256
from docuclear.home.folder import Home
from docuclear.operations.backups.locations import etag_of, files_under, in_parallel, is_hidden
from docuclear.operations.backups.repository import OBJECTS, Repository, is_object, object_key, unzipped

_VERIFIED = "verified.json.gz"


class Objects:
    """The location's intact objects. One is read only if its etag differs from the one that it had when intact."""

    def __init__(self, repository: Repository) -> None:
        self._location = repository.location
        self.sent: list[int] = []  # sizes
        self._recorded: dict[str, str] = {}
        with suppress(msgspec.DecodeError):
            self._recorded = msgspec.json.decode(unzipped(self._location.get(_VERIFIED)) or b"", type=dict[str, str])
        found = self._location.etags(OBJECTS)
        self._etags = {digest: etag for key, etag in found.items() if key == object_key(digest := _digest_in(key))}
        in_parallel(self._verify, [d for d, etag in self._etags.items() if self._recorded.get(d) != etag])

    def __contains__(self, digest: str) -> bool:
        return digest in self._etags

    def send_files(self, shared: Home) -> dict[str, str]:
        """Gives each file's SHA-256."""
        files = {name: sha256((shared.root / name).read_bytes()) for name in files_under(shared.root)}
        new = {digest: shared.root / name for name, digest in files.items() if digest not in self}
        in_parallel(lambda digest: self._put(digest, gzip.compress(new[digest].read_bytes(), 6, mtime=0)), new)
        return files

    def send_archive(self, home: Home) -> tuple[set[str], set[str]]:
        """Gives the digests of its intact files, and of the others. Its files are objects already."""
        names = files_under(home.data / "archive", is_hidden)
        digests = {digest for name in names if OBJECTS + name == object_key(digest := _digest_in(name))}
        doubtful = [d for d in digests if d not in self or etag_of(home.archive.path(d).read_bytes()) != self._etags[d]]

        def send(digest: str) -> bool:
            is_intact = is_object(data := home.archive.path(digest).read_bytes(), digest)
            if is_intact and digest not in self:
                self._put(digest, data)
            return is_intact

        damaged = {digest for digest, fine in zip(doubtful, in_parallel(send, doubtful), strict=True) if not fine}
        return digests - damaged, damaged

    def save_etags(self) -> None:
        if self._etags != self._recorded:
            self._location.put(_VERIFIED, gzip.compress(msgspec.json.encode(self._etags), 1, mtime=0))

    def _verify(self, digest: str) -> None:
        if not is_object(self._location.get(object_key(digest)), digest):
            del self._etags[digest]

    def _put(self, digest: str, data: bytes) -> None:
        self._location.put(object_key(digest), data)
        self._etags[digest] = etag_of(data)
        self.sent.append(len(data))


def _digest_in(key: str) -> str:
    return key.rpartition("/")[2].removesuffix(".gz")
