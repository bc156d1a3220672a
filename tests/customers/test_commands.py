from docuclear.sources.management.lifecycle import set_state
from tests.driving import Command


def test_explain_says_when_the_cited_law_is_not_watched(assessed):
    set_state(assessed, ["bees"], "paused", "moving house")
    warning = Command(assessed.root)("customer", "explain", "apiary", "register").stderr
    assert "Bees Act (bees) has not been watched since" in warning
    assert "moving house" not in warning


def test_the_changes_of_a_run_that_never_was_are_refused(assessed):
    assert "has no run 9" in Command(assessed.root)("customer", "changes", "apiary", "--run", 9, status=2).stderr
