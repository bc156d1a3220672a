"""Times syncing and reading two real acts, from the folder in DOCUCLEAR_CORPUS."""

import tempfile
from pathlib import Path

from peers import trafilatura_markdown
from timing import RUNS, print_medians, print_ratios, real_document, run

from docuclear_app.demo.publisher import publishing

PAIRS = {
    "AI Act": ("eu/ai-act.oj.xhtml.gz", "eu/ai-act.cons-2026-07-27.xhtml.gz"),
    "Data Protection Act": ("uk/dpa-2018_2023-01-01.xml.gz", "uk/dpa-2018_2026-04-07.xml.gz"),
}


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
    if name == "AI Act":  # of the other's XML it keeps next to nothing
        trafilatura_markdown(folder / "law", record_as=f"{name}: trafilatura's Markdown of it")


def main() -> None:
    for name, files in PAIRS.items():
        old, new = map(real_document, files)
        for _ in range(RUNS):
            with tempfile.TemporaryDirectory() as folder:
                measure_pair(name, old, new, Path(folder))
    print_medians()
    print_ratios([("AI Act: `extract` of the amended text", "AI Act: trafilatura's Markdown of it")])


if __name__ == "__main__":
    main()
