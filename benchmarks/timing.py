"""Times the `docuclear` command as a whole process."""

import gzip
import os
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

RUNS = 3
COMMAND = Path(sys.executable).with_name("docuclear")
_figures: dict[str, list[tuple[float, float, float]]] = defaultdict(list)


def real_document(name: str) -> bytes:
    corpus = os.environ.get("DOCUCLEAR_CORPUS") or sys.exit("Set DOCUCLEAR_CORPUS to the real documents' folder.")
    return gzip.decompress(Path(corpus, name).read_bytes())


def run(*arguments: object, record_as: str | None = None) -> None:
    started = time.perf_counter()
    process = subprocess.Popen([COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"docuclear {arguments} failed")
    if record_as:
        _figures[record_as].append((time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss))


def print_medians() -> None:
    print("| Work | Wall, s | CPU, s | Peak memory, MB |\n| --- | --- | --- | --- |")
    for work, runs in _figures.items():
        wall, cpu, kilobytes = map(statistics.median, zip(*runs, strict=True))
        print(f"| {work} | {wall:.2f} | {cpu:.2f} | {kilobytes / 1024:.0f} |")
