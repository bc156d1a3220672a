"""Which version was in force on a date: by when we saw it, or by the publisher's own date for it."""

from datetime import datetime
from typing import Literal, get_args

from msgspec.structs import replace

from docuclear.base.errors import InputError
from docuclear.law.timeline.manifest import Manifest, ObservedVersion

By = Literal["observed", "publisher"]


def observed_by(manifest: Manifest, moment: datetime, by: By) -> ObservedVersion | None:
    """A version that the publisher left undated counts from when it was seen."""
    if by not in get_args(By):
        raise InputError(f"{by!r} is not a kind of date. Use observed or publisher.")
    if by == "publisher" and manifest.observed and not any(version.effective_on for version in manifest.observed):
        raise InputError("The publisher dates none of this source's versions. Ask by the date observed instead.")

    def had_begun(version: ObservedVersion) -> bool:
        dated = version.effective_on if by == "publisher" else None
        return dated <= moment.date() if dated else version.at <= moment

    in_force = manifest.in_force
    if in_force and in_force[0].withdraws:  # it stands for a first version that was withdrawn
        in_force = replace(in_force[0], at=manifest.observed[0].at), *in_force[1:]
    return next(filter(had_begun, reversed(in_force)), None)
