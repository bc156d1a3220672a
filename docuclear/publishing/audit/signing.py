"""The home's Ed25519 key."""

import logging
import os

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as formats
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from docuclear.base.errors import InputError
from docuclear.base.files import write_atomically
from docuclear.base.hashing import sha256
from docuclear.home.folder import Home

logger = logging.getLogger(__name__)
_VARIABLE = "DOCUCLEAR_SIGNING_KEY"


def signing_key(home: Home) -> Ed25519PrivateKey:
    """From the environment, or else the home's own, which is made on first use."""
    given = os.environ.get(_VARIABLE)
    if not given and not home.signing_key_path.exists():
        _make_key(home)
    try:
        key = formats.load_pem_private_key(given.encode() if given else home.signing_key_path.read_bytes(), None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        place = _VARIABLE if given else home.signing_key_path
        raise InputError(f"{place} is not a private key. Give what `openssl genpkey -algorithm ed25519` prints.")
    return key


def _make_key(home: Home) -> None:
    with home.lock("signing-key"):
        if not home.signing_key_path.exists():  # another process may have made it meanwhile
            form = formats.Encoding.PEM, formats.PrivateFormat.PKCS8, formats.NoEncryption()
            write_atomically(home.signing_key_path, Ed25519PrivateKey.generate().private_bytes(*form), mode=0o600)
            logger.info("Made a new signing key.")


def public_pem(key: Ed25519PrivateKey) -> bytes:
    return key.public_key().public_bytes(formats.Encoding.PEM, formats.PublicFormat.SubjectPublicKeyInfo)


def fingerprint(pem: bytes) -> str:
    """What `sha256sum public-key.pem` prints."""
    return sha256(pem)


def is_signed(data: bytes, signature: bytes, pem: bytes) -> bool:
    try:
        if isinstance(key := formats.load_pem_public_key(pem), Ed25519PublicKey):
            key.verify(signature, data)
            return True
    except (ValueError, InvalidSignature, UnsupportedAlgorithm):
        pass
    return False
