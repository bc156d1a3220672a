"""Times the `docuclear` command, whole process, on real law from the folder in DOCUCLEAR_CORPUS."""

import gzip
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from docuclear.demo.publisher import publishing

RUNS = 3
COMMAND = Path(sys.executable).with_name("docuclear")
PAIRS = {
    "AI Act": ("eu/ai-act.oj.xhtml.gz", "eu/ai-act.cons-2026-07-27.xhtml.gz"),
    "Data Protection Act": ("uk/dpa-2018_2023-01-01.xml.gz", "uk/dpa-2018_2026-04-07.xml.gz"),
}
figures: dict[str, list[tuple[float, float, float]]] = defaultdict(list)


def run(*arguments: object, record_as: str | None = None) -> None:
    started = time.perf_counter()
    process = subprocess.Popen([COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"docuclear {arguments} failed")
    if record_as:
        figures[record_as].append((time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss))


def measure_pair(name: str, old: bytes, new: bytes, folder: Path) -> None:
    home, pages = ("--home", folder / "home"), {"law": old}
    with publishing(pages) as address:
        run(*home, "add", f"{address}/law", "--id", "law", "--regime", "LAW", "--type", "legislation")
        run(*home, "customer", "add", "acme", "--regime", "LAW")
        run(*home, "sync", record_as=f"{name}: first `sync`")
        run(*home, "sync", record_as=f"{name}: `sync` with nothing to do")
        pages["law"] = new
        run(*home, "sync", record_as=f"{name}: `sync` of the amended text")
    (folder / "law").write_bytes(new)
    run("extract", folder / "law", "--json", record_as=f"{name}: `extract` of the amended text")


def main() -> None:
    corpus = Path(os.environ.get("DOCUCLEAR_CORPUS") or sys.exit("Set DOCUCLEAR_CORPUS to the real documents' folder."))
    for name, files in PAIRS.items():
        old, new = (gzip.decompress((corpus / file).read_bytes()) for file in files)
        for _ in range(RUNS):
            with tempfile.TemporaryDirectory() as folder:
                measure_pair(name, old, new, Path(folder))
    print("| Work | Wall, s | CPU, s | Peak memory, MB |\n| --- | --- | --- | --- |")
    for work, runs in figures.items():
        wall, cpu, kilobytes = map(statistics.median, zip(*runs, strict=True))
        print(f"| {work} | {wall:.2f} | {cpu:.2f} | {kilobytes / 1024:.0f} |")


if __name__ == "__main__":
    main()
