"""Where a condition or a deadline ends."""

import pytest

from docuclear import find_obligations


@pytest.mark.parametrize(
    ("text", "condition", "action_ends"),
    [
        ("Sellers shall supply the Board, upon request, with the log.", "upon request", "with the log"),
        ("Sellers shall keep logs if they own them, for a period of a year.", "if they own them", "of a year"),
        ("In the case referred to in Article 2, sellers may wait.", "In the case referred to in Article 2", "wait"),
        ("After a fall in Annex I, point 2, sellers shall act.", "After a fall in Annex I, point 2", "act"),
        ("The Board may close a park if that is needed to: (a) mow it.", "if that is needed to: (a) mow it", "a park"),
        ("For a period of a year, sellers shall keep logs.", "For a period of a year", "logs"),
        ("Sellers of kites, including toys, carrying lights shall test them.", "carrying lights", "them"),
    ],
)
def test_a_condition_takes_its_own_words_and_no_others(text: str, condition: str, action_ends: str) -> None:
    (found,) = find_obligations(text)
    assert found.conditions == (condition,)
    assert found.action.endswith(action_ends)


@pytest.mark.parametrize(
    ("text", "deadline"),
    [
        ("Sellers shall report on a request under Article 2 within one month.", "within one month"),
        ("Sellers shall pay at the latest on delivery.", "at the latest on delivery"),
        ("The seller must report a fall: (a) without delay, and (b) not later than noon.", "not later than noon"),
        (
            "A report shall be made not later than two days after the seller or, where relevant, the buyer knows.",
            "not later than two days after the seller or, where relevant, the buyer knows",
        ),
    ],
)
def test_deadlines(text: str, deadline: str) -> None:
    assert [found.deadline for found in find_obligations(text)] == [deadline]
