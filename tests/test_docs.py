"""The README and the pages under docs/, held to the product."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml
from typer.main import get_command
from typer.testing import CliRunner

from docuclear import Timeline
from docuclear.home.folder import Home
from docuclear.home.settings import Settings
from docuclear.sources.trackers.registry import FieldTrackers
from docuclear_app.cli.app import build_app
from docuclear_dagster.definitions import defs

ROOT = Path(__file__).parents[1]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
APP = build_app()
COMMAND_LINE = get_command(APP)
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
# These would reach a publisher or a service, never end, or need the reader's own files. They are only parsed.
NOT_RUN = re.compile(
    r"^(demo|init|add|import|sync|ui|restore|repoint|tracker try|alerts test|customer (ask|erase)) |--home|\bFILE\b"
)
IN_THE_DEMO = {
    "acme": "parcel-bots",
    "customers/acme/findings.table": "customers/parcel-bots/findings.table",
    "ai-act": "robots-act",
    "ico-guidance": "robots-guidance",
    "old-guide": "robots-guidance",
    "fees": "robots-fees",
    "Article 6": "section 3",
    "Article 6(1)": "section 3(1)",
    "RULE": "robots-report-injuries",
    "answers.csv": "examples/customers/lumen-models.csv",
    "/srv/law": "site",
}


def examples(page, language):
    return [text for fenced, text in FENCE.findall(PAGES[page]) if fenced == language]


def command_lines(page):
    lines = [line for _, text in FENCE.findall(PAGES[page]) for line in text.splitlines()]
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("docuclear ")]


def pages_with(find, *arguments):
    return pytest.mark.parametrize("page", [page for page in PAGES if find(page, *arguments)])


def commands(group=COMMAND_LINE, prefix=""):
    for name, command in group.commands.items():
        yield from commands(command, f"{name} ") if hasattr(command, "commands") else [(prefix + name, command)]


def flags(command):
    return {flag for param in command.params for flag in param.opts + param.secondary_opts if flag.startswith("--")}


def named_command(words):
    for name, command in commands():
        if words[: len(name.split())] == name.split():
            return command, words[len(name.split()) :]
    return None, words


def run(home, *words, status=0):
    result = CliRunner().invoke(APP, ["--home", str(home), *words])
    assert result.exit_code == status, (words, result.output, result.exception)
    return result.output


@pytest.fixture(scope="module")
def demo_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("demo")
    run(home, "demo")
    return home


@pytest.fixture
def home(demo_home, tmp_path, monkeypatch):
    home = shutil.copytree(demo_home, tmp_path / "home")
    shutil.copytree(ROOT / "examples", home / "examples")
    monkeypatch.chdir(home)
    return home


def test_every_command_flag_and_setting_is_documented():
    reference, manual = PAGES["docs/commands.md"], "".join(PAGES.values())
    assert [name for name in [*dict(commands()), *Settings.__struct_fields__] if f"| `{name}" not in reference] == []
    assert [flag for _, command in commands() for flag in flags(command) if not re.search(rf"{flag}\b", manual)] == []


def test_every_schedule_and_sensor_is_documented():
    listed = re.findall(r"\| `(\w+)` \((?:schedule|sensor)\)", PAGES["docs/dagster.md"])
    assert sorted(listed) == sorted(each.name for each in [*defs.schedules, *defs.sensors])


def test_every_help_page_describes_and_names_what_it_takes():
    for name, command in commands():
        page = CliRunner().invoke(APP, [*name.split(), "--help"]).output
        assert page.startswith("Usage:") and command.help and all(param.help for param in command.params), name
        assert not re.search(r"<(str|int|path|list)|\bNone\b(?! of)", page), page


@pages_with(command_lines)
def test_each_command_line_parses(page):
    for words in command_lines(page):
        command, arguments = named_command(words[2:] if words[0] == "--home" else words)
        assert command, words
        command.make_context("docuclear", arguments)


@pytest.mark.parametrize("page", PAGES)
def test_a_command_that_the_text_names_has_those_flags(page):
    for span in re.findall(r"`([^`]+)`", FENCE.sub("", PAGES[page])):
        command, arguments = named_command(span.removeprefix("docuclear ").split())
        assert command or not re.match(r"docuclear [a-z]", span), span
        assert not command or set(re.findall(r"--[a-z-]+", " ".join(arguments))) <= flags(command), span


@pages_with(command_lines)
def test_the_commands_run_on_the_demo_home(page, home):
    for words in command_lines(page):
        if not NOT_RUN.search(" ".join(words) + " "):
            is_new = words[:2] == ["customer", "add"]
            run(home, *(words if is_new else [IN_THE_DEMO.get(word, word) for word in words]))


@pages_with(examples, "toml")
def test_the_settings_examples_load(page, home):
    for example in examples(page, "toml"):
        (home / "docuclear.toml").write_text(example, encoding="utf-8")
        assert Home(home).settings != Settings()


@pages_with(examples, "yaml")
def test_the_pack_and_tracker_examples_load(page, home):
    for example in examples(page, "yaml"):
        if "rules" in yaml.safe_load(example):
            (home / "rules" / "yours.yaml").write_text(example, encoding="utf-8")
            assert "robots-erase-recordings" in run(home, "rules", "list", "--json")
            assert "0 problems" in run(home, "rules", "check")
        else:
            (home / "trackers" / "yours.yaml").write_text(example, encoding="utf-8")
            assert FieldTrackers(Home(home)).refused() == {}


def test_the_source_list_example_loads(home):
    (home / "policies").mkdir()
    (home / "policies" / "handbook.pdf").write_text("Staff must keep records.", encoding="utf-8")
    (home / "sources.csv").write_text(*examples("docs/spreadsheets.md", "csv"), encoding="utf-8")
    run(home, "add", "--from", "sources.csv")
    assert {"dsa", "handbook"} <= set(Home(home).ledger.read().sources)


def test_the_python_and_sql_examples_answer_on_the_demo_home(home):
    names = {"home": home}
    for example in examples("docs/python.md", "python"):
        for line in filter(None, example.splitlines()):
            if re.match(r"from |\w+ = ", line):
                exec(line, names)
            else:
                assert len(eval(line, names)) > 0, line
    assert "delta" in Timeline(home).sql(*examples("docs/judge.md", "sql")).columns


def anchors(path):
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_and_anchors_resolve(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCE.sub("", PAGES[page])):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert [page for page in PAGES if page != "README.md" and f"({page})" not in PAGES["README.md"]] == []
    assert [path for path in ROOT.glob("docs/*.png") if f"{path.name})" not in "".join(PAGES.values())] == []
