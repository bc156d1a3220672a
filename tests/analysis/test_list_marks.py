import pytest

from docuclear.analysis.list_marks import LIST_MARK, marked_text
from docuclear.law.rules.wording import CitedWording
from docuclear_app.cli.redlines import print_changes
from tests.analysis.laws import article, law, points

LEAD_IN, CLOSING = "The following are fined:", "A false answer is fined too."


@pytest.mark.parametrize(
    ("citation", "text", "is_marked"),
    [
        ("Article 7(4)", f"{LEAD_IN}\n{CLOSING}", True),
        ("section 3", "A keeper who—\n(subject to section 4) commits an offence.", True),
        ("section 3", "In this Act—\n“hive” means a box.", False),
        ("section 3", "“hive” means—\n(a) a box, or\n(b) a nest.", False),
        ("Inspections", "You should:\nopen each hive every week", False),
    ],
)
def test_a_list_is_marked_only_where_the_text_lacks_it(citation, text, is_marked):
    assert (LIST_MARK in marked_text(citation, text)) is is_marked


def test_the_terminal_keeps_a_lead_in_apart_from_its_closing_words(capsys):
    delta = {"text": {"from": None, "to": f"{LEAD_IN}\n{CLOSING}"}}
    print_changes([{"citation": "Article 7", "change": "added", "delta": delta}])
    assert f"{LEAD_IN} {LIST_MARK} {CLOSING}" in " ".join(capsys.readouterr().out.split())


def test_cited_wording_is_in_reading_order():
    cited = CitedWording(law(article("7", LEAD_IN, *points("selling a swarm;"), CLOSING)))
    assert cited.wording("Article 7").splitlines() == [LEAD_IN, "selling a swarm;", CLOSING]
