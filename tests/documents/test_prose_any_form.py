"""One text gives one document, whether it is printed, typed, marked down or kept in an Office file."""

import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docuclear.documents.reading.formats import read_document
from tests.documents.office_files import docx, odt, rtf
from tests.documents.outcomes import changes, headings, texts
from tests.documents.printing import Text, heading, typeset
from tests.documents.prose_samples import marked_down, notice, regulation, styled, typed, uk_act

FORMS = {"pdf": typeset, "text": typed, "markdown": marked_down, "docx": docx, "odt": odt, "rtf": rtf}
each_form = pytest.mark.parametrize("form", FORMS)


@each_form
def test_an_eu_act_has_its_recitals_articles_points_and_annexes(form):
    data = FORMS[form](regulation())
    assert read_document(data).format == form
    assert headings(data) == ["General provisions", "Subject matter", "Duties of keepers", "Diseases"]
    assert texts(data) == {
        "Recital 1": "Bees pollinate the crops of the Union, and their keeping should be proportionate to the forage.",
        "Recital 2": "Keepers need legal certainty.",
        "Article 1": "It lays down proportionate rules on the registration of hives and on cross-border swarms.",
        "Article 2(1)": "The keeper shall apply for the registration of each hive with the competent authority, and:",
        "Article 2(1)(a)": "feed the colony whenever the competent authority finds that there is too little forage;",
        "Article 2(1)(b)": "keep a record of:",
        "Article 2(1)(b)(i)": "each queen;",
        "Article 2(1)(b)(ii)": "each swarm.",
        "Article 2(2)": "A keeper who moves a hive shall renew the registration in paragraph 1. The fee is EUR 20.",
        "Annex I point 1": "Foulbrood, in any of its forms.",
        "Annex I point 2": "Infestation with mites.",
    }


@each_form
def test_a_uk_act_has_its_sections_and_schedules_and_what_it_inserts_is_wording(form):
    data = FORMS[form](uk_act())
    assert read_document(data).title == "Bees Act 2030"
    assert headings(data) == ["Keeping", "Duties", "Amendment", "Extent", "Fees"]
    assert texts(data) == {
        "section 1(1)": "A keeper must—",
        "section 1(1)(a)": "feed each colony whenever there is too little forage within reach of the hive, and",
        "section 1(1)(b)": "count—",
        "section 1(1)(b)(i)": "the queens, and",
        "section 1(1)(b)(ii)": "the drones.",
        "section 1(2)": "Schedule 1 sets the fees.",
        "section 1A": "After section 8 of the Hives Act 2020 insert—\n“9 Roofs\n(1) A roof must be painted.”",
        "section 2": "This Act extends to England and Wales.",
        "Schedule 1 paragraph 1(1)": "The fee for a hive is £5.",
        "Schedule 1 paragraph 1(2)": "No fee is due for a swarm.",
    }


@each_form
def test_a_uk_instrument_has_regulations_and_no_signatures_or_note(form):
    instrument = [
        heading("2030 No. 7"),
        heading("The Hives Regulations 2030", size=14),
        "The Secretary of State makes the following Regulations.",
        Text("Citation", bold=True),
        "1.—(1) These Regulations may be cited as the Hives Regulations 2030.",
        Text("(2) They come into force on 1st May 2030.", 2),
        Text("Roofs", bold=True),
        "2. A roof must be painted.",
        "A. Minister",
        "2nd April 2030",
        heading("EXPLANATORY NOTE"),
        "These Regulations are about roofs.",
    ]
    assert texts(FORMS[form](instrument)) == {
        "regulation 1(1)": "These Regulations may be cited as the Hives Regulations 2030.",
        "regulation 1(2)": "They come into force on 1st May 2030.",
        "regulation 2": "A roof must be painted.",
    }


@each_form
def test_a_notice_has_its_own_paragraphs_and_not_those_that_it_quotes(form):
    data = FORMS[form](notice())
    found = texts(data)
    assert headings(data) == ["Penalty notice", "Background", "The penalty", "Rights of appeal"]
    assert list(found) == ["paragraph 1", "paragraph 2", "paragraph 3", "Annex 1 point 1"]
    assert found["paragraph 2"].endswith(":\n(1) A keeper must hold a licence.\n(2) A licence lasts for one year.")


@each_form
@pytest.mark.parametrize(
    ("sample", "word", "citation"),
    [(regulation, "may", "Article 2(1)"), (uk_act, "may", "section 1(1)"), (notice, "£50,000", "paragraph 3")],
)
def test_one_changed_word_is_one_change(form, sample, word, citation):
    assert changes(FORMS[form](sample()), FORMS[form](sample(word))) == [(citation, "changed")]


@st.composite
def documents(draw):
    """An EU act, a UK Act or a notice, in which no word occurs twice."""
    serial = count()

    def words(most=25):
        return " ".join(f"w{next(serial)}" for _ in range(draw(st.integers(1, most))))

    def some(labels):
        return labels[: draw(st.integers(1, len(labels)))]

    def paragraph(label):
        if draw(st.booleans()):
            return [f"{label} The {words()}."]
        return [f"{label} The {words()}:", *(Text(f"({point}) {words()};", 4) for point in some("abc"))]

    kind = draw(st.sampled_from(["eu", "uk", "notice"]))
    body = [heading("2030 CHAPTER 1"), "An Act to provide for bees."] if kind == "uk" else []
    running = count(1)
    for unit in some("1234"):
        if kind == "eu":
            body += [heading(f"Article {unit}"), heading(f"On {words(3)}")]
        else:
            body.append(Text(f"{unit} On {words(3)}" if kind == "uk" else f"On {words(3)}", bold=True))
        for number in some("123"):
            body += paragraph({"eu": f"{number}.", "uk": f"({number})", "notice": f"{next(running)}."}[kind])
    return body


@pytest.mark.slow
@settings(max_examples=40)
@given(documents(), st.integers(40, 78), st.integers(6, 40))
def test_every_word_is_read_once_and_into_the_same_provision(paragraphs, columns, lines_on_page):
    def placed(data):
        provisions = read_document(data).provisions
        return [(word, p.key) for p in provisions for word in re.findall(r"w\d+", f"{p.heading} {p.text}")]

    written = re.findall(r"w\d+", " ".join(words for words, _ in styled(paragraphs)))
    expected = placed(marked_down(paragraphs))
    assert [word for word, _ in expected] == written
    assert placed(typeset(paragraphs, columns, lines_on_page)) == expected
    assert placed(typed(paragraphs, columns)) == expected
    assert placed(docx(paragraphs)) == expected
