"""Who must, must not, may or should do what."""

import re

from docuclear.extraction.records import Obligation

_DUTY = re.compile(r"(?P<actor>[^.;:,]{1,200}) (?:shall|must)(?P<negated> not)? (?P<action>[^.;]+)")


def find_obligations(text: str) -> list[Obligation]:
    return [
        Obligation(m["actor"].strip(), "must not" if m["negated"] else "must", m["action"], quote=m[0].strip())
        for m in _DUTY.finditer(text)
    ]
