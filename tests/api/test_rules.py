import pytest

from docuclear.api import rules
from docuclear.base.errors import InputError
from docuclear.home.decisions import decisions_of
from docuclear.home.folder import Home
from tests.api.released import released_home
from tests.packs import PACK


@pytest.fixture
def home(tmp_path):
    return released_home(tmp_path)


def test_rules_are_listed_and_checked_with_no_home(tmp_path):
    home = Home(tmp_path / "nowhere")
    (pack := tmp_path / "bees.yaml").write_text(PACK)
    checked = rules.check_rules(home, [pack])
    assert checked.ok
    assert checked.rules == len(rules.list_rules(home).rules) + 3
    assert not home.root.exists()


def test_a_faulty_pack_is_a_warning_in_a_list_and_a_problem_in_a_check(home):
    (home.rules_folder / "bees.yaml").write_text(PACK.replace("severity: high", "severity: huge"))
    listed = rules.list_rules(home, regime="bees")
    assert [rule.id for rule in listed.rules] == ["register", "label", "fines"]
    assert "hives" in [fact.fact for fact in listed.facts]
    assert "severity" in listed.warnings[0]
    assert rules.check_rules(home).problems == listed.warnings


@pytest.mark.parametrize(("by", "logged"), [(None, "ann"), ("Counsel", "Counsel")])
def test_a_review_shows_the_change_and_logs_who_pinned_it(home, by, logged):
    (flagged,) = rules.list_flagged_rules(home, regime="BEES").needs_review
    (citation,) = flagged.citations
    assert ("30 days" in citation.pinned, "10 days" in citation.current) == (True, True)
    assert rules.review_rules(home, None, regime="BEES", by=by, actor="ann").pinned == [flagged]
    entry = decisions_of(home, "rule_review")[-1]
    assert (entry["actor"], entry["detail"]["by"]) == ("ann", logged)
    assert rules.list_flagged_rules(home, regime="BEES").needs_review == []


def test_a_review_pins_only_the_rules_that_it_names(home):
    assert rules.review_rules(home, [], actor="ann").pinned == []
    with pytest.raises(InputError, match="Did you mean 'register'"):
        rules.review_rules(home, ["registr"], actor="ann")
    with pytest.raises(InputError, match="No rule is in 'WASPS'"):
        rules.list_rules(home, regime="WASPS")
