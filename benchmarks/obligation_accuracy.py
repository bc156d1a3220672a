"""How often `find_obligations` agrees with human labels on whether a sentence binds a named actor.

    DOCUCLEAR_CORPUS=FOLDER python benchmarks/obligation_accuracy.py [--held-out]

The sentences are from EU legislation, labelled by the Nature of EU Rules project (arXiv:2505.00479). The rules were
developed on two thirds of them. Quote the figure for the held-out third, and never tune on it: it is scored only with
--held-out, so that it stays unseen while rules are being changed.
"""

import argparse
import json
import os
import sys
from collections import Counter
from pathlib import Path

from docuclear import find_obligations


def main() -> None:
    parser = argparse.ArgumentParser(description="Score find_obligations against human-labelled sentences.")
    parser.add_argument("--held-out", action="store_true", help="also score the held-out third, and all together")
    with_held_out = parser.parse_args().held_out
    labels = Path(os.environ.get("DOCUCLEAR_CORPUS", ""), "labels", "eu-regulatory-statements.jsonl")
    if not labels.is_file():
        sys.exit(f"{labels} is missing: set DOCUCLEAR_CORPUS to the folder of real documents.")
    tallies: dict[str, Counter[tuple[bool, bool]]] = {"development": Counter()}
    for row in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
        part = "held out" if int(row["id"], 16) % 3 == 0 else "development"
        if with_held_out or part == "development":
            found = any(obligation.actor for obligation in find_obligations(row["text"]))
            tallies.setdefault(part, Counter())[found, row["label"] == "regulatory"] += 1
    if with_held_out:
        tallies["all"] = sum(tallies.values(), Counter())
    for name, tally in tallies.items():
        hits = tally[True, True]
        print(
            f"{name:<12} {tally.total():>3} sentences: accuracy {(hits + tally[False, False]) / tally.total():.3f}; "
            f"precision {hits / (hits + tally[True, False]):.3f}; recall {hits / (hits + tally[False, True]):.3f}"
        )


if __name__ == "__main__":
    main()
