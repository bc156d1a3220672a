"""How often `find_obligations` agrees with human labels on whether a sentence binds a named actor.

    DOCUCLEAR_CORPUS=FOLDER python benchmarks/obligation_accuracy.py

The sentences are from EU legislation, labelled by the Nature of EU Rules project (arXiv:2505.00479). The rules were
developed on two thirds of them. Quote the figure for the held-out third, and never tune on it.
"""

import json
import os
import sys
from collections import Counter
from pathlib import Path

from docuclear import find_obligations


def main() -> None:
    labels = Path(os.environ.get("DOCUCLEAR_CORPUS", ""), "labels", "eu-regulatory-statements.jsonl")
    if not labels.is_file():
        sys.exit(f"{labels} is missing: set DOCUCLEAR_CORPUS to the folder of real documents.")
    tallies: dict[str, Counter[tuple[bool, bool]]] = {"development": Counter(), "held out": Counter()}
    for row in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
        found = any(obligation.actor for obligation in find_obligations(row["text"]))
        tallies["held out" if int(row["id"], 16) % 3 == 0 else "development"][found, row["label"] == "regulatory"] += 1
    tallies["all"] = tallies["development"] + tallies["held out"]
    for name, tally in tallies.items():
        hits = tally[True, True]
        print(
            f"{name:<12} {tally.total():>3} sentences: accuracy {(hits + tally[False, False]) / tally.total():.3f}; "
            f"precision {hits / (hits + tally[True, False]):.3f}; recall {hits / (hits + tally[False, True]):.3f}"
        )


if __name__ == "__main__":
    main()
