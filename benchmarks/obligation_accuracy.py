"""How often `find_obligations` agrees with human labels on whether a sentence binds a named actor. Trains its model.

    pip install scikit-learn
    DOCUCLEAR_CORPUS=FOLDER python benchmarks/obligation_accuracy.py [--train]

The sentences are from EU legislation, labelled by the Nature of EU Rules project (arXiv:2505.00479). Every figure is
cross-validated: no sentence is scored by a model that was trained on it. The folds are runs of neighbouring sentences,
which keeps most of an act in one fold.

The rules were developed on two thirds of the sentences, which flatters any figure that includes those. Quote the
held-out third, and never write a rule for a sentence in it.
"""

import argparse
import json
import os
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from docuclear.analysis.extraction.obligations.classifier import model as shipped
from docuclear.analysis.extraction.obligations.classifier.features import features_of
from docuclear.analysis.extraction.obligations.classifier.model import SentenceModel
from docuclear.analysis.extraction.obligations.classifier.recovery import with_recovered_actor
from docuclear.analysis.extraction.obligations.finder import obligations_in_text

CREDIT = (
    "Trained on sentences labelled by the legal experts of the Nature of EU Rules project (Brandsma, Blom-Hansen, "
    "Meijer and Moodley, arXiv:2505.00479). That data is under Apache-2.0, copyright 2023 Kody Moodley, Christiaan "
    "Meijer and the Netherlands eScience Center."
)
FOLDS = 10


class Sentence(NamedTuple):
    text: str
    is_regulatory: bool
    is_held_out: bool


def train(sentences: Sequence[Sentence]) -> SentenceModel:
    described = [features_of(sentence.text) for sentence in sentences]
    seen = Counter(name for features in described for name in features)
    vectoriser = DictVectorizer(sparse=False)
    matrix = vectoriser.fit_transform([{k: v for k, v in features.items() if seen[k] > 2} for features in described])
    fitted = LogisticRegression(solver="liblinear", random_state=0).fit(matrix, [s.is_regulatory for s in sentences])
    weights = zip(vectoriser.get_feature_names_out(), fitted.coef_[0], strict=True)
    kept = {str(name): round(float(weight), 2) for name, weight in weights if abs(weight) >= 0.03}
    return SentenceModel(CREDIT, round(float(fitted.intercept_[0]), 2), kept)


def cross_validate(sentences: list[Sentence]) -> dict[str, list[bool]]:
    verdicts: dict[str, list[bool]] = {"rules": [], "model": [], "both": []}
    for fold in range(FOLDS):
        start, end = (len(sentences) * edge // FOLDS for edge in (fold, fold + 1))
        model = train(sentences[:start] + sentences[end:])
        for sentence in sentences[start:end]:
            found = obligations_in_text(sentence.text)
            verdicts["rules"].append(any(duty.actor for duty in found))
            verdicts["model"].append(model.probability(sentence.text) > 0.5)
            verdicts["both"].append(any(duty.actor for duty in with_recovered_actor(found, model)))
    return verdicts


def scores(tally: Counter[tuple[bool, bool]]) -> str:
    hits = tally[True, True]
    return (
        f"{tally.total():>3} sentences: accuracy {(hits + tally[False, False]) / tally.total():.3f}; "
        f"precision {hits / (hits + tally[True, False]):.3f}; recall {hits / (hits + tally[False, True]):.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Score find_obligations against human-labelled sentences.")
    parser.add_argument("--train", action="store_true", help="also train on every sentence, and write the weights")
    arguments = parser.parse_args()
    labels = Path(os.environ.get("DOCUCLEAR_CORPUS", ""), "labels", "eu-regulatory-statements.jsonl")
    if not labels.is_file():
        sys.exit(f"{labels} is missing: set DOCUCLEAR_CORPUS to the folder of real documents.")
    rows = map(json.loads, labels.read_text(encoding="utf-8").splitlines())
    sentences = [Sentence(row["text"], row["label"] == "regulatory", int(row["id"], 16) % 3 == 0) for row in rows]
    for name, verdicts in cross_validate(sentences).items():
        pairs = list(zip(verdicts, sentences, strict=True))
        print(f"{name:<6} all      ", scores(Counter((found, s.is_regulatory) for found, s in pairs)))
        print(f"{name:<6} held out ", scores(Counter((found, s.is_regulatory) for found, s in pairs if s.is_held_out)))
    if arguments.train:
        weights = msgspec.json.format(msgspec.json.encode(train(sentences)), indent=1)
        Path(shipped.__file__).with_name(shipped.WEIGHTS_FILE).write_bytes(weights + b"\n")


if __name__ == "__main__":
    main()
