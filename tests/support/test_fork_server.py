import pytest

from tests.driving import COMMAND, Command
from tests.publisher import act


@pytest.mark.parametrize(
    ("arguments", "status"), [(["extract", "äct.xml"], 0), (["status"], 0), (["show", "nothing"], 2), (["--help"], 0)]
)
def test_a_forked_command_behaves_as_the_installed_one(arguments, status, home, tmp_path, monkeypatch):
    Command(None)("--version")  # so that the server is older than this folder and environment
    (tmp_path / "äct.xml").write_bytes(act())
    monkeypatch.setenv("DOCUCLEAR_HOME", str(home.root))
    monkeypatch.setenv("COLUMNS", "61")
    forked, installed = (Command(None, program, tmp_path)(*arguments, status=status) for program in (None, COMMAND))
    assert (forked.stdout, forked.stderr) == (installed.stdout, installed.stderr)
