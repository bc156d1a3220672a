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
        ("For kites, toys and balls, sellers shall keep logs.", "For kites, toys and balls", "logs"),
        ("As regards toys, sellers shall keep logs.", "As regards toys", "logs"),
        ("However, in urgent cases, the Board may close a park.", "in urgent cases", "a park"),
        ("In fixing a fee, the Board must consult sellers.", "In fixing a fee", "sellers"),
        ("On an appeal, the court may cut the fee.", "On an appeal", "the fee"),
        ("Sellers must, so far as practicable, reuse line.", "so far as practicable", "reuse line"),
        ("A kite may be kept for so long as it is needed.", "for so long as it is needed", "be kept"),
        ("Sellers shall ensure that a kite, when sold, is safe.", "when sold", "is safe"),
        ("Sellers shall record, where relevant: (a) the span; (b) the weight.", "where relevant", "the weight"),
        ("Clubs may set a fee which may be waived, provided that it is fair.", "provided that it is fair", "waived"),
        ("Sellers shall take care when selling kites, and keep a log.", "when selling kites", "keep a log"),
        ("But, if it rains, the Board may close a park.", "if it rains", "close a park"),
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
        ("Sellers must pay within such period as the Board fixes.", "within such period as the Board fixes"),
        ("Sellers must pay on or before 1 May.", "on or before 1 May"),
        ("Sellers shall, on an annual basis, count their kites.", "on an annual basis"),
        ("The Board shall promptly review the fee every two years.", "every two years"),
        ("By 1 May 2031 and every two years thereafter, the Board shall report.", "By 1 May 2031"),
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


@pytest.mark.parametrize(
    "text",
    [
        "For the purposes of Article 2, sellers shall keep logs.",
        "The Board shall investigate all cases where a kite is lost.",
        "In any case, sellers shall keep logs.",
        "Before the end of the trial period, sellers shall keep logs.",
        "The Board must list the steps that may be taken where a kite is lost.",
    ],
)
def test_words_that_are_no_condition_of_the_duty(text: str) -> None:
    assert [found.conditions for found in find_obligations(text)] == [()]


def test_a_request_joined_to_a_derogation_is_a_condition() -> None:
    (found,) = find_obligations("By derogation from Article 2 and upon a duly justified request, the Board may wait.")
    assert (found.exceptions, found.conditions) == (
        ("By derogation from Article 2",),
        ("upon a duly justified request",),
    )
