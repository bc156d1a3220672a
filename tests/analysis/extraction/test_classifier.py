"""The trained model's second opinion on a passage."""

import pytest

from docuclear import find_obligations
from docuclear.analysis.extraction.obligations.classifier.model import SentenceModel, shipped_model
from docuclear.analysis.extraction.obligations.classifier.recovery import with_recovered_actor
from docuclear.analysis.extraction.obligations.finder import obligations_in_text

ALWAYS, NEVER = SentenceModel("", 9, {}), SentenceModel("", -9, {})


def actors(text, model):
    return [duty.actor for duty in with_recovered_actor(obligations_in_text(text), model)]


def test_the_shipped_model_tells_a_party_s_duty_from_a_statement():
    assert shipped_model().probability("Each Member State shall notify the Commission of its kites.") > 0.9
    assert shipped_model().probability("This Regulation shall apply from 1 May.") < 0.1


def test_a_party_that_is_in_no_list_is_found():
    (duty,) = find_obligations("An ARM shall have robust arrangements to identify incomplete reports.")
    assert (duty.actor, duty.actor_is_inferred) == ("ARM", True)


@pytest.mark.parametrize(
    ("text", "actor"),
    [
        ("The sail shall be sealed by the rigger.", "rigger"),
        ("The Board's discussions shall be confidential.", "Board"),
        ("The prize shall be paid on condition that the owner has insured the kite.", "owner"),
        ("It shall be prohibited to sell kites to children.", None),
        ("The application shall be sent to the Board.", None),
    ],
)
def test_the_actor_must_be_one_that_acts_in_the_sentence(text, actor):
    assert actors(text, ALWAYS) == [actor]
    assert actors(text, NEVER) == [None]


def test_the_model_takes_nothing_away():
    assert actors("The seller shall keep a log. The log shall be dated.", NEVER) == ["seller", None]
