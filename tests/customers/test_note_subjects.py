"""What a note says of an article whose paragraphs changed in different ways."""

from unittest.mock import patch

import pytest

from docuclear.api.customer_changes import list_changes
from docuclear.customers.profiles import add_customer
from tests.driving import sync, watch
from tests.packs import write_pack
from tests.publisher import act

PACK = """
regime: BEES
act: Bees Act
facts:
  hives: {question: How many hives does it keep?, type: number}
  registered: {question: Is each hive registered?}
rules:
  - id: register
    title: Register each hive
    cites: [section 2(1), section 4]
    applies_when: hives > 0
    applies_from: 2020-01-01
    met_when: registered
    severity: high
    recommendation: Register them.
"""
REGISTER = "A keeper must register each hive within 30 days."
RENEW = "A keeper must renew each registration within 2 years."
FEED = "A keeper must feed each colony with syrup or fondant whenever its stores of honey run low before the winter."
MARK = "A keeper must mark each queen."


def bees_act(subsections, section_4=RENEW):
    body = "".join(
        f"<P2><Pnumber>{number}</Pnumber><P2para><Text>{text}</Text></P2para></P2>"
        for number, text in subsections.items()
    )
    return act({"2": "HERE", "4": section_4}).replace(b"<Text>HERE</Text>", body.encode())


@pytest.fixture
def to_do(home, publisher):
    def after(*amended):
        write_pack(home, PACK)
        watch(home, publisher.serve("act", bees_act({1: REGISTER, 2: FEED})))
        add_customer(home, "apiary", ["BEES"], {"acts_as": ["keeper"], "hives": 2, "registered": False})
        sync(home)
        publisher.serve("act", bees_act(*amended))
        sync(home)
        (note,) = list_changes(home, "apiary").notes
        return {subject.where: subject for subject in note.to_do}

    return after


def test_a_rule_on_one_paragraph_does_not_answer_for_a_new_duty_in_the_next(to_do):
    subject = to_do({1: REGISTER.replace("30", "14"), 2: FEED, 3: MARK})["section 2"]
    assert [task.when for task in subject.tasks] == ["Now", "Check"]
    assert subject.tasks[1].text.startswith("No rule covers section 2(3),")
    assert "It is one of 2 changes here to your duties." in subject.sentences


def test_a_section_that_lost_one_duty_and_gained_another_is_told_by_the_new_one(to_do):
    assert "mark each queen" in to_do({1: REGISTER, 3: MARK})["section 2"].sentences[0]


def test_a_rule_that_two_subjects_touch_has_one_task_and_a_pointer_to_it(to_do):
    subjects = to_do({1: REGISTER.replace("30", "14"), 2: FEED}, RENEW.replace("2", "5"))
    assert [task.text for subject in subjects.values() for task in subject.tasks] == [
        "Register them.",
        "Section 2, which has the task for “Register each hive”.",
    ]


def test_a_stored_note_that_quotes_nothing_gives_way_to_the_wording(to_do):
    with patch("docuclear.analysis.changes.notes.wording_remarks", return_value=["Obligation added"]):
        subject = to_do({1: REGISTER, 2: FEED, 3: MARK})["section 2"]
    assert subject.sentences[0] == f"Section 2(3): Inserted: “{MARK}”."
