import subprocess

import pytest

from tests import corpus, driving
from tests.support.markers import NOT_QUICK


def markers_of(request):
    return {marker.name for marker in request.node.iter_markers()} & NOT_QUICK.keys()


class Base:
    def later(self, home):
        driving.sync(home)


class Helper(Base):
    pass


@pytest.fixture
def helper():
    return Helper()


def test_a_marker_follows_from_an_inherited_method_of_what_a_fixture_gives(helper, request):
    assert markers_of(request) == {"pipeline"}


def test_a_marker_follows_from_a_helper_that_the_test_names(request):
    assert (driving.Command(None).home, markers_of(request)) == (None, {"command"})


def test_an_unmarked_test_that_reaches_a_slow_part_is_told_which_marker_it_needs(request, home):
    assert markers_of(request) == set()
    hidden = vars(driving)  # so that reading this test's code does not show what it uses
    (home.root / "act.txt").write_text("1. Keepers must feed their bees.")
    hidden["watch"](home, "act.txt")
    attempts = [
        ("corpus", lambda: corpus.corpus_bytes("any")),
        ("command", lambda: hidden["Command"](None)("--version")),
        ("command", lambda: subprocess.run([hidden["COMMAND"], "--version"])),
        ("node", lambda: subprocess.run(["node", "--version"])),
        ("pipeline", lambda: hidden["sync"](home)),
    ]
    for marker, attempt in attempts:
        with pytest.raises(pytest.fail.Exception, match=f"Add @pytest.mark.{marker} "):
            attempt()
