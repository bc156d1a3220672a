"""The party of an obligation that names none, found from the rest of the act."""

import pytest

from docuclear import find_obligations
from docuclear.analysis.extraction.extract import extract
from tests.analysis.extraction.acts import act, article, node, paragraph, point, section


def bound(document, citation):
    duties = extract(document).obligations
    return [(duty.actor_terms, duty.actor_basis, duty.actor_source) for duty in duties if duty.citation == citation]


def numbered(*texts):
    return [paragraph(number, text) for number, text in enumerate(texts, 1)]


def test_a_duty_on_a_thing_binds_whoever_the_act_makes_answer_for_it():
    document = act(
        node("chapter", "I", article(1, "Kites shall be tested. The Commission shall publish a list.")),
        node(
            "chapter",
            "II",
            article(
                2, "Makers shall ensure that their kites are compliant with the requirements set out in Chapter I."
            ),
            article(3, "Importers shall ensure that the kites comply with Chapter I."),
            article(4, "Strings shall be tested."),
        ),
    )
    assert bound(document, "Article 1") == [(("maker",), "assignment", "Article 2"), (("commission",), None, None)]
    assert bound(document, "Article 4") == [((), None, None)]


def test_a_supervisor_that_ensures_compliance_does_not_take_the_duty_on():
    document = act(
        article(1, "Kites shall be tested."), article(2, "Member States shall ensure compliance with Article 1.")
    )
    assert bound(document, "Article 1") == [((), None, None)]


def test_principles_bind_whoever_is_responsible_for_their_chapter():
    overview = section(
        1, "The seller is responsible for, and must be able to demonstrate, compliance with this Chapter."
    )
    principle = section(2, "The first safety principle is that kites must be light.")
    assert bound(act(node("chapter", 2, overview, principle)), "section 2") == [
        (("seller",), "assignment", "section 1")
    ]


def test_a_ban_binds_those_defined_as_doing_the_banned_thing():
    document = act(
        article(
            1,
            point(1, "‘maker’ means a person that builds a kite and places it on the market;"),
            point(2, "‘operator’ means a person using a kite, except where it is placed on the market;"),
            point(3, "‘carrier’ means a person that moves a kite;"),
        ),
        article(
            2,
            "The following practices shall be prohibited:",
            point("a", "the placing on the market or the use of a kite with blades;"),
            point("b", "the use of a kite at night."),
        ),
        article(3, "Makers, operators and carriers shall keep records."),
    )
    assert bound(document, "Article 2(a)") == [(("maker", "operator"), "definition", "Article 1(1), Article 1(2)")]
    assert bound(document, "Article 2(b)") == [(("operator",), "definition", "Article 1(2)")]


def test_a_defined_thing_binds_the_party_that_issues_it():
    document = act(
        article(1, "‘flight permit’ means a document that is issued by a registrar."),
        article(2, "Flight permits shall contain a date."),
        article(3, "Flight permits shall be recognised in all Member States."),
        article(4, "Registrars shall keep records."),
    )
    assert bound(document, "Article 2") == [(("registrar",), "definition", "Article 1")]
    assert bound(document, "Article 3") == [((), None, None)]


def test_a_right_against_a_party_is_its_duty():
    right, duty = extract(
        act(article(1, "A buyer shall have the right to obtain from the seller a receipt."))
    ).obligations
    assert (right.actor_terms, right.modality) == (("buyer",), "may")
    assert (duty.actor_terms, duty.modality, duty.actor_basis) == (("seller",), "must", "right")
    assert duty.action == "honour the right of the buyer to obtain from the seller a receipt"


def test_a_directive_binds_those_on_whom_member_states_must_impose_a_duty():
    texts = numbered(
        "Member States shall ensure that employers in the private sector establish channels for complaints.",
        "The channels referred to in paragraph 1 shall be secure.",
        "Member States shall ensure that workers have access to advice.",
        "Member States shall provide that the seller must keep a log.",
    )
    document = act(article(1, *texts))
    assert bound(document, "Article 1(1)")[1] == (("employer",), "national law", "Article 1(1)")
    assert bound(document, "Article 1(2)") == [(("employer",), "reference", "Article 1(1)")]
    assert bound(document, "Article 1(3)") == [(("member state",), None, None)]
    assert bound(document, "Article 1(4)")[1] == (("seller",), "national law", "Article 1(4)")


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The report referred to in paragraph 1 shall be dated.", (("seller",), "reference", "Article 1(1)")),
        ("The report shall be dated.", (("seller",), "context", "Article 1(1)")),
        ("The decision shall be reasoned.", (("authority",), "context", "Article 1(2)")),
        ("Those implementing acts shall be adopted by May.", (("commission",), "wording", None)),
        ("Any information obtained under this Article shall be kept secret.", ((), None, None)),
        ("Fees shall be moderate.", ((), None, None)),
    ],
)
def test_a_subject_leads_back_to_the_party_that_makes_it(sentence, expected):
    texts = numbered("The seller shall draw up a report.", "The authority shall decide on any report.", sentence)
    assert bound(act(article(1, *texts)), "Article 1(3)") == [expected]


def test_whoever_sets_standards_for_a_thing_need_not_meet_them():
    texts = numbered("The Commission shall adopt implementing acts on standards for kites.", "Kites shall be light.")
    assert bound(act(article(1, *texts)), "Article 1(2)") == [((), None, None)]


def test_whoever_is_told_need_not_do_the_telling():
    document = act(article(1, "The buyer may object. The outcome shall be sent to the buyer."))
    assert bound(document, "Article 1")[1] == ((), None, None)


def test_a_list_item_takes_the_party_of_its_lead_in():
    document = act(
        article(1, paragraph(1, "A seller may hold a trial as follows:", point("a", "Fees shall be repaid.")))
    )
    assert bound(document, "Article 1(1)(a)") == [(("seller",), "lead-in", "Article 1(1)")]


def test_a_letter_stands_for_the_party_that_it_was_given_to():
    texts = numbered("This section applies where an employer (A) engages a person (B).", "A must not dismiss B.")
    assert bound(act(section(1, *texts)), "section 1(2)") == [(("employer",), "context", "section 1(1)")]


@pytest.mark.parametrize(
    "sentence",
    [
        "Non-compliance with Article 5 shall be subject to administrative fines of up to EUR 100.",
        "A decision of revocation shall put an end to the delegation of power.",
        "The limitation period shall begin to run on the day of the infringement.",
        "Certificates shall be valid for five years.",
    ],
)
def test_a_legal_effect_is_nobody_s_duty(sentence):
    assert find_obligations(sentence) == []


def test_a_passage_by_itself_gets_no_actor_from_its_surroundings():
    duties = find_obligations("The seller shall draw up a report. The report shall be dated.")
    assert [duty.actor for duty in duties] == ["seller", None]
