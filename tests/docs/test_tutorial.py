"""Follows the tutorial in one shell, exactly as it is printed, and compares the output that it shows."""

import os
import re
import subprocess

from tests.docs.pages import ROOT, TUTORIAL, code_blocks
from tests.driving import COMMAND

END_OF_STEP = "--- end of step ---"


def steps():
    """Each block of commands, with the output that the page shows for it, or None."""
    found = []
    for language, text in code_blocks(TUTORIAL):
        if language == "sh":
            found.append((text, None))
        else:
            found[-1] = (found[-1][0], text)
    return found


def matches(shown, printed):
    """Lines may wrap anywhere, and `…` stands for any text."""
    pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("…"))
    return bool(re.fullmatch(pattern, " ".join(printed.split())))


def test_only_marked_text_may_be_left_out():
    assert matches("Checked …: 1 new.", "Checked 1 source:\n  1 new.\n")
    assert not matches("Checked …: 1 new.", "Checked 1 source: 1 new.\nwarning: Something is wrong.")


def test_the_tutorial_prints_what_it_shows(tmp_path):
    script = "".join(f"{commands}echo '{END_OF_STEP}'\n" for commands, _ in steps())
    environment = os.environ | {
        "HOME": str(tmp_path),
        "PATH": f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}",
        "DOCUCLEAR_HOME": str(tmp_path / "the reader's own home"),
    }
    shell = subprocess.run(
        ["sh", "-ec", f"exec 2>&1\n{script}"], cwd=ROOT, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
    )
    assert shell.returncode == 0, shell.stdout
    outputs = shell.stdout.split(END_OF_STEP)[:-1]
    for (commands, shown), printed in zip(steps(), outputs, strict=True):
        assert shown is None or matches(shown, printed), f"{commands}\nThe page shows:\n{shown}\nIt printed:{printed}"
    assert not (tmp_path / "the reader's own home").exists()
