import re
from pathlib import Path

from typer.main import get_command

from docuclear.settings import Settings
from docuclear_dagster.cli.app import build_app
from tests.driving import Command

DOCS = Path(__file__).parents[1] / "docs"


def command_names(group, prefix=""):
    for name, command in group.commands.items():
        yield from command_names(command, f"{name} ") if hasattr(command, "commands") else [prefix + name]


def test_every_command_and_setting_is_documented():
    page = (DOCS / "commands.md").read_text(encoding="utf-8")
    assert [
        name
        for name in [*command_names(get_command(build_app())), *Settings.__struct_fields__]
        if f"| `{name}" not in page
    ] == []


def test_the_python_examples_answer_on_the_demo_home(tmp_path):
    Command(tmp_path)("demo")
    names = {"home": tmp_path}
    for example in re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text(encoding="utf-8"), re.DOTALL):
        for line in filter(None, example.splitlines()):
            if re.match(r"from |\w+ = ", line):
                exec(line, names)
            else:
                assert len(eval(line, names)) > 0, line
