"""The AI Act through fifty versions, each of which turns one more "shall" into "may"."""

import json
import tempfile
from pathlib import Path

from acts import PAIRS
from timing import median_cost, megabytes_in, real_document, run

from docuclear_app.demo.publisher import publishing

VERSIONS = 50
SPANS = (range(3, 11), range(11, 21), range(21, 31), range(31, 41), range(41, VERSIONS + 1))


def main() -> None:
    original, consolidated = map(real_document, PAIRS["AI Act"])
    pages, disk = {"law": original}, {}
    with tempfile.TemporaryDirectory() as folder, publishing(pages) as address:
        home = "--home", folder
        run(*home, "add", f"{address}/law", "--id", "law", "--regime", "EU-AI-ACT", "--type", "legislation")
        run(*home, "customer", "add", "acme", "--regime", "EU-AI-ACT")
        run(*home, "sync")
        for version in range(2, VERSIONS + 1):
            pages["law"] = consolidated.replace(b" shall ", b" may ", version - 2)
            span = next((span for span in SPANS if version in span), None)
            assert json.loads(run(*home, "sync", "--json", record_as=span and str(span)))["changed"] == 1
            disk[version] = megabytes_in(Path(folder)) - megabytes_in(Path(folder, "data", "graph", "stores"))
        stores = megabytes_in(Path(folder, "data", "graph", "stores"))
    print("\n| Versions | `sync` of each: wall, s | CPU, s | Peak memory, MB | Disk added by each, MB |")
    print("| --- | --- | --- | --- | --- |")
    for span in SPANS:
        (wall, cpu, megabytes), added = median_cost(str(span)), (disk[span[-1]] - disk[span[0] - 1]) / len(span)
        print(f"| {span[0]} to {span[-1]} | {wall:.2f} | {cpu:.2f} | {megabytes:.0f} | {added:.2f} |")
    print(f"\nThe graph's stores, of which only the latest are kept, take {stores:.0f} MB more.")


if __name__ == "__main__":
    main()
