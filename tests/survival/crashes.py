"""Trials in which the process dies or the disk fills. Each function gives all its trials, as (label, run)."""

import shutil
import signal
import subprocess
import time
from functools import partial

from tests.survival import injection
from tests.survival.bench import sync
from tests.survival.processes import Child, apart

_SIGKILLS = 200
_DISK_SIZES = 20
_KB = 1024


def boundaries(bench, _):
    for episode in bench.episodes:
        for number, kind in enumerate(_boundaries(bench, episode, injection.at_each_write, False)):
            yield f"{episode.name} {number} ({kind})", partial(_die, bench, episode, injection.at_each_write, number)


def dagster_creation(bench, _):
    episode, install = bench.episodes[0], injection.at_each_statement_of_creation
    for number, kind in enumerate(_boundaries(bench, episode, install, True)):
        yield f"{number} ({kind})", partial(_die, bench, episode, install, number, dagster=True)


def sigkill(bench, chance):
    lengths = {}
    for number in range(_SIGKILLS):
        episode, share = bench.episodes[number % 2], chance.random()
        yield f"{episode.name} {number} (at {share:.0%})", partial(_kill, bench, episode, share, lengths)


def no_space(bench, _):
    for episode in bench.episodes:
        kinds = filter(injection.needs_space, _boundaries(bench, episode, injection.at_each_write, False))
        for number, kind in enumerate(kinds):
            yield f"{episode.name} {number} ({kind})", partial(_refuse, bench, episode, number)


def full_tmpfs(bench, chance):
    disk = bench.folder / "disk"
    disk.mkdir(exist_ok=True)
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk], capture_output=True).returncode:
        print("full_tmpfs is skipped: this user may not mount a tmpfs")
        return
    try:
        needs = [_space_needed(bench, episode, disk) for episode in bench.episodes]
    finally:
        subprocess.run(["umount", disk], check=True)
    for episode, needed in zip(bench.episodes, needs, strict=True):
        for step in range(_DISK_SIZES):
            free = int(needed * (step + chance.random()) / _DISK_SIZES)
            yield f"{episode.name} ({free // _KB} kB free)", partial(_fill, bench, episode, disk, free)


def _boundaries(bench, episode, install, dagster):
    def listed(root):
        kinds = []
        sync(root, dagster, lambda: install(kinds.append))
        return kinds

    return apart(listed, bench.fresh(episode))


def _die(bench, episode, install, number, dagster=False):
    root = bench.fresh(episode)
    child = Child(sync, root, dagster, lambda: install(injection.die_at(number)))
    assert child.wait() == injection.KILLED, f"it was not killed: exit {child.status}, {child.output[-500:]}"
    bench.judge(episode, root, dagster)


def _kill(bench, episode, share, lengths):
    """A sync that ends before its moment does not count: it gives the length for the next try."""
    while True:
        root, started = bench.fresh(episode), time.monotonic()
        child = Child(sync, root)
        if child.wait(share * lengths[episode.name] if episode.name in lengths else 600) == -signal.SIGKILL:
            break
        child.result()
        lengths[episode.name] = time.monotonic() - started
    lengths[episode.name] *= 1.02  # or one quick run would keep all later kills early
    bench.judge(episode, root)


def _refuse(bench, episode, number):
    root = bench.fresh(episode)
    child = Child(sync, root, False, lambda: injection.at_each_write(injection.fill_at(number)))
    assert child.wait() == 1 and "No space left" in child.output, f"exit {child.status}: {child.output[-500:]}"
    bench.judge(episode, root, dagster=False)


def _space_needed(bench, episode, disk):
    root = bench.fresh(episode, disk / "home")
    before = _used(disk)
    apart(sync, root)
    return _used(disk) - before


def _fill(bench, episode, disk, free):
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk], check=True)
    try:
        root = bench.fresh(episode, disk / "home")
        subprocess.run(["mount", "-o", f"remount,size={_used(disk) + free}", disk], check=True)
        child = Child(sync, root)
        assert child.wait() in (0, 1), f"exit {child.status}: {child.output[-500:]}"
        subprocess.run(["mount", "-o", "remount,size=64m", disk], check=True)
        bench.judge(episode, root)
        assert "Traceback" not in child.output, f"it recovered, but had printed {child.output[-700:]}"
    finally:
        subprocess.run(["umount", disk], check=True)


def _used(disk):
    return shutil.disk_usage(disk).used
