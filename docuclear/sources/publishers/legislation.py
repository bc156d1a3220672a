"""An item's earlier versions, as its XML on legislation.gov.uk lists them."""

import re
from datetime import date

_VERSION = re.compile(
    rb'<(?:\w+:)?link\b(?=[^>]*/hasVersion")[^>]*\bhref="([^"]+/(\d{4}-\d\d-\d\d|enacted|made|adopted))"'
)
_ORIGIN = re.compile(rb'<(?:\w+:)?(?:EnactmentDate|Made)\b[^>]*\bDate="(\d{4}-\d\d-\d\d)"')


def listed_versions(xml: bytes) -> dict[date, str]:
    """Addresses by date. Where a revised text has the original's date, it is the one that the later ones follow."""
    origin = _ORIGIN.search(xml)
    versions = {}
    for address, name in sorted(_VERSION.findall(xml), key=lambda link: link[1][:1].isdigit()):
        if day := name if name[:1].isdigit() else origin and origin[1]:
            versions[date.fromisoformat(day.decode())] = address.decode()
    return versions
