import pytest

from docuclear.customers.profiles import add_customer
from docuclear.law.graph.rule_binding import bind_now, rulebook_of
from docuclear.law.rules.reviews import log_review
from tests.driving import sync, watch
from tests.packs import write_pack
from tests.publisher import act


@pytest.fixture
def assessed(home, publisher):
    """A keeper with one gap, under rules that are pinned to the act."""
    watch(home, publisher.serve("act", act()))
    write_pack(home)
    sync(home)
    log_review(home, [bound for bound in bind_now(home, rulebook_of(home)) if bound.rule.pack == "bees"], None, None)
    facts = {"name": "Quillfeather Honey", "hives": 3, "registered": False, "sells": ["honey"]}
    add_customer(home, "apiary", ["BEES"], facts)
    sync(home)
    return home
