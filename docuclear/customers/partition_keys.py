"""The key by which Dagster knows a customer.

It is a hash, so Dagster holds no orgId for an erasure to find, and nothing leads back from it once the folder is gone.
"""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from docuclear.base.hashing import sha256
from docuclear.customers.chain import chain_id
from docuclear.customers.layout import INTEGRITY, customer_ids, folder_of
from docuclear.home.folder import Home

_WORD = re.compile(r"[\w-]+")
_FOLDER = re.compile(r"(?<=customers/)(?:\.[a-z]+-)?([\w-]+)")
_QUOTED = re.compile(r"""(?<!\w)(?:'.*?'|".*?")(?!\w)""")


def partition_key(home: Home, org_id: str) -> str:
    """Made from the chain's id and its first link, which is kept nowhere else, so a guessed orgId cannot be tested."""
    folder, secret = folder_of(home, org_id), b""
    with suppress(OSError):
        secret = str(folder.stat().st_ino).encode()  # a folder that has lost its chain must still turn red
        with (folder / INTEGRITY).open("rb") as chain:
            secret = link if chain_id(link := chain.readline()) else secret
    return f"c-{sha256(secret + org_id.encode())[:12]}"


def partition_keys(home: Home, org_ids: Iterable[str] | None = None) -> dict[str, str]:
    """For each of these customers, or of all, its key."""
    return {org_id: partition_key(home, org_id) for org_id in (customer_ids(home) if org_ids is None else org_ids)}


def without_ids(text: str, keys: Mapping[str, str]) -> str:
    """Each orgId becomes its key. So does a folder's name, even if its customer has gone."""
    text = _FOLDER.sub(lambda found: found[1] if found[1] in keys else "…", text)
    return _WORD.sub(lambda found: keys.get(found[0], found[0]), text)


def without_details(cause: str, keys: Mapping[str, str]) -> str:
    """The cause of a customer's failure, less the ids and values that an erasure would have to find."""
    return without_ids(_QUOTED.sub("'…'", cause), keys)
