"""The text of the README, the changelog and the manual, and the examples in it."""

import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
TUTORIAL = "docs/tutorial.md"
_FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)


def code_blocks(page):
    """Each block's language and text. A block in a numbered step is indented."""
    return [(language, textwrap.dedent(text)) for language, text in _FENCE.findall(PAGES[page])]


def examples(page, language):
    return [text for fenced, text in code_blocks(page) if fenced == language]


def prose(page):
    return _FENCE.sub("", PAGES[page])


def code_spans(page):
    return re.findall(r"`([^`]+)`", prose(page))


def links(page):
    """The file and the anchor of each link within the repository."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [(((ROOT / page).parent / name).resolve() if name else ROOT / page, anchor) for name, anchor in found]
