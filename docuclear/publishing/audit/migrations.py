"""A migration: the first release wrote whole addresses into customers' files, which are hash-chained and cannot be
edited. So the addresses are redacted in the copy that goes into a bundle."""

from collections.abc import Callable

from docuclear.base.redaction import shown_address
from docuclear.base.totaljs.schema import Row
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import CHANGES, SCHEMAS, SCRAPE_CACHE
from docuclear.customers.withdrawals import shown_change

_SHOWN: dict[str, Callable[[Row], Row]] = {
    SCRAPE_CACHE: lambda row: row | {"url": shown_address(row["url"])},
    CHANGES: shown_change,
}


def redacted_files(folder: CustomerFolder) -> tuple[dict[str, bytes], dict[str, list[int]]]:
    """With the numbers of the lines that now differ, by file."""
    contents, redacted = dict(folder.contents), dict[str, list[int]]()
    for name, shown in _SHOWN.items():
        lines = contents[name].splitlines()
        for index, line in enumerate(lines[1:], start=1):
            if (row := shown(stored := SCHEMAS[name].decode(line.decode()))) != stored:
                lines[index] = SCHEMAS[name].encode(row).encode()
                redacted.setdefault(name, []).append(index + 1)
        if name in redacted:
            contents[name] = b"".join(line + b"\n" for line in lines)
    return contents, redacted
