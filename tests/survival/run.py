"""Disturbs a sync in every way, and checks the home each time. `make survive` runs it."""

import argparse
import os
import random
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.survival import concurrency, crashes
from tests.survival.harness import Harness

_TRIALS = (
    crashes.boundaries,
    crashes.no_space,
    concurrency.two_syncs,
    concurrency.daemon,
    crashes.full_tmpfs,
    crashes.dagster_creation,
    crashes.sigkill,
)
KINDS = {kind.__name__: kind for kind in _TRIALS}


def run(harness, name, most, seed):
    rng, started, failed = random.Random(f"{name} {seed}"), time.monotonic(), 0
    trials = list(KINDS[name](harness, rng))
    trials = rng.sample(trials, min(most, len(trials))) if most else trials
    for label, trial in trials:
        try:
            trial()
            print(f"ok {name} {label}", flush=True)
        except AssertionError as error:
            failed += 1
            print(f"FAILED {name} {label}: {error}", flush=True)
    print(
        f"{name}: {len(trials) - failed} of {len(trials)} survived, in {time.monotonic() - started:.0f} s", flush=True
    )
    return failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND[=N]", help=f"all or N trials of: {', '.join(KINDS)}")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    asked = [kind.partition("=")[::2] for kind in options.kinds or KINDS]
    if not all(name in KINDS and (most or "1").isdigit() for name, most in asked):
        parser.error(f"the kinds are {', '.join(KINDS)}")
    os.environ.pop("DAGSTER_HOME", None)
    os.environ |= {"DAGSTER_DISABLE_TELEMETRY": "1", "AWS_EC2_METADATA_DISABLED": "true"}
    with tempfile.TemporaryDirectory(prefix="survival-") as folder:
        os.environ["TMPDIR"] = tempfile.tempdir = folder  # killed children clear nothing up
        with closing(Harness(Path(folder))) as harness:
            harness.prepare()
            return any([run(harness, name, int(most or 0), options.seed) for name, most in asked])  # noqa: C419


if __name__ == "__main__":
    sys.exit(main())
