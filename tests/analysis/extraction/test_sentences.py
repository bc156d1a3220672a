"""Obligations in single passages, through the public `find_obligations`."""

import pytest

from docuclear import find_obligations


def duties(text: str) -> list[tuple[str | None, str, str]]:
    return [(found.actor, found.modality, found.action) for found in find_obligations(text)]


@pytest.mark.parametrize(
    ("text", "actor", "modality", "action"),
    [
        ("The importer shall label each kite.", "importer", "must", "label each kite"),
        ("An importer must not sell a torn kite.", "importer", "must not", "sell a torn kite"),
        ("An importer may not sell a torn kite.", "importer", "must not", "sell a torn kite"),
        ("No person shall fly a kite at night.", "person", "must not", "fly a kite at night"),
        ("The Board may inspect any kite.", "Board", "may", "inspect any kite"),
        ("You should keep your receipts.", "you", "should", "keep your receipts"),
        ("You should not fly near wires.", "you", "should", "not fly near wires"),
        ("The data subject shall have the right to see the log.", "data subject", "may", "see the log"),
        ("A buyer has the right not to be filmed.", "buyer", "may", "not be filmed"),
        ("The Commission is empowered to fix the fee.", "Commission", "may", "fix the fee"),
        ("Sellers are required to test each line.", "Sellers", "must", "test each line"),
        ("Sellers shall, as a rule, supply spare line.", "Sellers", "must", "supply spare line"),
        ("The Secretary of State may by order close a park.", "Secretary of State", "may", "close a park"),
        ("The KSA shall lay down the tests.", "KSA", "must", "lay down the tests"),
        (
            "Each kite shall be weighed by the importer.",
            "importer",
            "must",
            "Each kite shall be weighed by the importer",
        ),
        ("The label shall be legible.", None, "must", "The label shall be legible"),
        ("A judge shall be appointed each year.", None, "must", "A judge shall be appointed each year"),
        ("It shall be prohibited to sell glass line.", None, "must not", "sell glass line"),
        ("The report of the Board shall be public.", None, "must", "The report of the Board shall be public"),
    ],
)
def test_actor_modality_and_action(text: str, actor: str | None, modality: str, action: str) -> None:
    assert duties(text) == [(actor, modality, action)]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "This Regulation shall apply from 4 May 2031.",
        "A kite shall be deemed to be an aircraft.",
        "A toy shall not be required to carry a label.",
        "A permit shall not be required for toys.",
        "‘hazard’ means harm that may follow from a fall.",
        "The fee is the sum which the Board may fix.",
        "Delays may occur.",
        "“buyer”, in relation to a kite, means its owner, but a club to which it is or may be lent is not one.",
        "This shall not include toys.",
        "persons who are or may be buyers",
        "details of the factors the Board may weigh",
        "on such earlier date as the Board may direct",
        "when a claim may be made",
        "Article 3 is replaced by the following: ‘Sellers shall test each line.’",
    ],
)
def test_text_that_binds_nobody_gives_nothing(text: str) -> None:
    assert find_obligations(text) == []


def test_conditions_exceptions_and_deadline_are_taken_out_of_the_action() -> None:
    text = (
        "Where a seller learns of a fault, it shall, without delay and not later than 3 days after learning of it, "
        "warn the Board, unless the fault is trivial."
    )
    (found,) = find_obligations(text)
    assert (found.actor, found.action, found.quote) == ("seller", "warn the Board", text)
    assert found.conditions == ("Where a seller learns of a fault",)
    assert found.exceptions == ("unless the fault is trivial",)
    assert found.deadline == "not later than 3 days after learning of it"


def test_every_duty_in_a_sentence_is_found() -> None:
    text = "The seller shall test each kite and shall not hide a fault, and the Board may publish the results."
    assert duties(text) == [
        ("seller", "must", "test each kite"),
        ("seller", "must not", "hide a fault"),
        ("Board", "may", "publish the results"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Where sellers think that a kite may cause harm, they shall recall it.",
        "Sellers or, as the case may be, importers shall recall it.",
        "Sellers that may have sold a torn kite shall recall it.",
    ],
)
def test_a_subordinate_may_is_not_a_power(text: str) -> None:
    assert [(found.modality, found.action) for found in find_obligations(text)] == [("must", "recall it")]


def test_a_pronoun_means_the_last_subject() -> None:
    found = find_obligations("Sellers shall keep a log. They shall show it on request. The log shall be bound.")
    assert [duty.actor for duty in found] == ["Sellers", "Sellers", None]


def test_a_pronoun_for_a_thing_is_no_actor() -> None:
    found = find_obligations("The seller shall file a report. Where the report is late, it shall be explained.")
    assert [duty.actor for duty in found] == ["seller", None]


def test_a_following_sentence_can_be_the_exception() -> None:
    (found,) = find_obligations("Sellers shall keep a log. This obligation shall not apply to toys.")
    assert found.exceptions == ("This obligation shall not apply to toys",)


def test_a_list_written_out_in_text_inherits_its_lead_in() -> None:
    text = "If a kite is lost, the owner shall: (a) search for it; and (b) tell the Board."
    found = find_obligations(text)
    assert [(duty.actor, duty.action, duty.conditions) for duty in found] == [
        ("owner", "search for it", ("If a kite is lost",)),
        ("owner", "tell the Board", ("If a kite is lost",)),
    ]
    assert all(duty.quote in text for duty in found)


def test_a_line_break_inside_a_sentence_changes_nothing() -> None:
    text = "The\nimporter shall\nlabel each kite."
    assert duties(text) == [("importer", "must", "label each kite")]
    assert find_obligations(text)[0].quote == text
