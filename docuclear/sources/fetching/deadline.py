"""The time that is left for one fetch."""

import time

from docuclear.base.errors import FetchError


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._ends = time.monotonic() + seconds

    def left(self) -> float:
        """Raises once there is none."""
        if (seconds := self._ends - time.monotonic()) <= 0:
            raise self.missed()
        return seconds

    def extend(self, seconds: float) -> None:
        self._ends += seconds

    def missed(self) -> FetchError:
        return FetchError(f"no whole answer came within {self._seconds:g} s (fetch_timeout_seconds in docuclear.toml)")
