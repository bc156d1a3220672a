"""The manual's links, and the files that it names, lead somewhere."""

import re
import tomllib

import pytest

from tests.docs.pages import PAGES, ROOT, code_spans, examples, links, prose
from tests.support.markers import NOT_QUICK

IN_THE_REPOSITORY = re.compile(
    r"(?<![\w/.-])(?:docuclear(?:_app|_dagster)?|tests|benchmarks|examples|notebooks|integrations|deploy|docs|\.ci)/[\w./*-]*"
)
MADE_BY_THE_READER = {"deploy/secrets.env"}


def name_of(path):
    return str(path.relative_to(ROOT))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_and_anchors_resolve(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(name_of(target)), f"{target}#{anchor}"


def test_the_manuals_front_page_links_to_every_page():
    linked = {name_of(target) for target, _ in links("docs/README.md")}
    assert PAGES.keys() - linked == {"README.md", "docs/README.md"}
    assert {"docs/README.md", "docs/tutorial.md"} <= {name_of(target) for target, _ in links("README.md")}


def test_every_picture_is_shown():
    assert set(ROOT.glob("docs/images/*")) <= {target for page in PAGES for target, _ in links(page)}


@pytest.mark.parametrize("page", PAGES)
def test_each_source_path_exists(page):
    paths = set(IN_THE_REPOSITORY.findall(" ".join([*code_spans(page), *examples(page, "sh")])))
    assert [path for path in paths - MADE_BY_THE_READER if not any(ROOT.glob(path))] == []


def test_each_page_that_the_source_names_exists():
    patterns = ["docuclear*/**/*.py", "benchmarks/*.py", "examples/**/*.yaml", "deploy/**/*", "customers/README.md"]
    files = [path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file()]
    named = {page for path in files for page in re.findall(r"docs/[\w/-]+\.md", path.read_text(encoding="utf-8"))}
    assert named and named <= PAGES.keys()


def test_the_architecture_page_lists_the_layers_that_import_linter_holds():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    (layers,) = [contract["layers"] for contract in contracts if contract.get("containers") == ["docuclear"]]
    listed = re.findall(r"^\| `docuclear/(\w+)/` \|", PAGES["docs/explanation/architecture.md"], re.MULTILINE)
    assert listed == layers[::-1]


def test_the_contributors_page_lists_every_make_target_and_marker():
    (targets,) = re.findall(r"^\.PHONY: (.+)", (ROOT / "Makefile").read_text(encoding="utf-8"), re.MULTILINE)
    listed = re.findall(r"^\| `make (\w+)`", PAGES["docs/how-to/contribute.md"], re.MULTILINE)
    assert {"demo", *listed} == set(targets.split())
    assert set(NOT_QUICK) <= set(code_spans("docs/how-to/contribute.md"))


def test_the_glossary_is_in_alphabetical_order():
    terms = re.findall(r"^### (.+)", PAGES["docs/reference/glossary.md"], re.MULTILINE)
    assert terms and terms == sorted(set(terms), key=str.lower)
