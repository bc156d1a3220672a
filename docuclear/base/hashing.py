"""The one hash by which archived bytes, chains and fingerprints are named."""

import hashlib


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
