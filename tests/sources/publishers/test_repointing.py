"""Moving a source between Cellar's addresses, where what is fetched is not the address itself."""

import pytest

from docuclear.sources.management.lifecycle import repoint_source
from docuclear.sources.management.status import source_statuses
from tests.corpus import corpus_bytes, needs_corpus
from tests.sources.publishers.test_following import CELLAR, MAY, ORIGINAL, cellar, follow, list_at_cellar  # noqa: F401

pytestmark = needs_corpus


@pytest.fixture
def followed(cellar):  # noqa: F811
    list_at_cellar(cellar, MAY)
    follow(cellar, ORIGINAL)
    cellar.sync()
    return cellar


@pytest.mark.parametrize("address", ["32024R1689", f"{CELLAR}/resource/cellar/cd34"])
def test_another_act_is_held(followed, address):
    for path in ("celex/32024R1689", "cellar/cd34"):
        followed.serve(f"{CELLAR}/resource/{path}", corpus_bytes("eu/ai-act.oj.xhtml.gz"))
    repoint_source(followed.home, "law", address, followed.home.root)
    assert followed.sync() == {"law": "failed"}
    assert "gives another act" in source_statuses(followed.home)[0].error


def test_the_same_act_still_never_steps_back(followed):
    repoint_source(followed.home, "law", "https://eur-lex.europa.eu/eli/reg/2014/910/oj", followed.home.root)
    list_at_cellar(followed)
    assert followed.sync() == {"law": "unchanged"}
