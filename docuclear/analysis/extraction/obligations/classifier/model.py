"""Logistic regression: how likely a sentence is to bind a party that it names."""

import math
from functools import cache
from importlib.resources import files

import msgspec

from docuclear.analysis.extraction.obligations.classifier.features import features_of

WEIGHTS_FILE = "weights.json"


class SentenceModel(msgspec.Struct, frozen=True):
    credit: str
    intercept: float
    weights: dict[str, float]

    def probability(self, sentence: str) -> float:
        score = self.intercept + sum(self.weights.get(name, 0) * value for name, value in features_of(sentence).items())
        return (1 + math.tanh(score / 2)) / 2  # the logistic function, in a form that cannot overflow


@cache
def shipped_model() -> SentenceModel:
    return msgspec.json.decode(files(__package__).joinpath(WEIGHTS_FILE).read_bytes(), type=SentenceModel)
