"""Finds the element that holds a page's main content, and clears the boilerplate out of it."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from lxml import etree

from docuclear.base.errors import UnreadableError
from docuclear.base.xml_parsers import Element
from docuclear.documents.reading.selectors import Selectors, to_xpath
from docuclear.documents.reading.webpage import boilerplate
from docuclear.documents.reading.webpage.article_text import article_text
from docuclear.documents.reading.webpage.markup import HEADINGS, letters, text_of

_MIN_PASSAGE_LENGTH = 25  # letters; anything shorter may just as well be in a menu


def main_content(page: Element, selectors: Selectors) -> tuple[Element, float]:
    """The content, and the share of other text, boilerplate apart, that trafilatura placed outside it."""
    body = page.find("body")
    if body is None:
        raise UnreadableError("It holds no text. The page has no body.")
    ignored = set(_selected(page, selectors.ignore))
    _remove(body, lambda element: element in ignored or boilerplate.is_never_content(element))
    if selectors.keep:
        return _selected_content(page, selectors.keep), 0
    _remove(body, boilerplate.is_history_or_consent_box)
    landmarks = [landmark for landmark in body.xpath(".//main | .//*[@role='main']") if text_of(landmark)]
    content: Element = _common_ancestor([e for e in landmarks if e.get("hidden") is None] or landmarks or [body])
    article = _Article(content)
    passages = [] if landmarks else list(article.passages)  # found now, before any boilerplate goes
    _remove(content, lambda element: boilerplate.looks_like_boilerplate(element) and not article.is_wrapped_by(element))
    headings = {letters(text_of(heading)) for heading in content.iter(*HEADINGS)}
    _remove(content, lambda element: boilerplate.is_contents_list(element, headings))
    if landmarks:
        return content, 0
    for child in body:
        if boilerplate.is_link_bar(child):
            child.clear(keep_tail=True)
    content = _with_dropped_content(_container(content, passages))
    return content, 1 - len(text_of(content)) / max(1, len(text_of(body)))


def _selected(page: Element, selector: str | None) -> list[Element]:
    return list(page.xpath(to_xpath(selector))) if selector else []


def _selected_content(page: Element, selector: str) -> Element:
    """Exactly what the user names, with no guess at what is boilerplate."""
    matches = dict.fromkeys(_selected(page, selector))
    outermost = [match for match in matches if not any(above in matches for above in match.iterancestors())]
    if not any(map(text_of, outermost)):
        raise UnreadableError(f"The `keep` selector '{selector}' matches no text on the page. Change or remove it.")
    content = etree.Element("div")
    for match in outermost:
        match.tail = None
        etree.SubElement(content, "div").append(match)
    return content


class _Article:
    """The passages of a page that trafilatura takes for its article."""

    def __init__(self, root: Element) -> None:
        self._root = root

    @cached_property
    def passages(self) -> dict[Element, int]:
        """Slow to find, and never asked for in a landmark that holds no boilerplate."""
        return _passages(self._root)

    def is_wrapped_by(self, element: Element) -> bool:
        """Whether most of the article is in this element, which is then not boilerplate whatever its name."""
        return 2 * self._weights[element] > self._weights[self._root] or self._heads_article(element)

    def _heads_article(self, element: Element) -> bool:
        """Whether it holds the title and the text under it. Trafilatura, too, is misled by a wrapper's name."""
        return (
            element.find(".//h1") is not None
            and element.tag not in ("nav", "header")
            and (2 * len(text_of(element)) > len(text_of(self._root)) or self._root.tag != "body")
        )

    @cached_property
    def _weights(self) -> Counter[Element]:
        weights: Counter[Element] = Counter()
        for element, length in self.passages.items():
            for holder in (element, *element.iterancestors()):
                weights[holder] += length
        return weights


def _passages(root: Element) -> dict[Element, int]:
    """The elements whose text trafilatura keeps, with the number of letters that it keeps of each."""
    kept = letters(article_text(etree.tostring(root, method="html", encoding="unicode", with_tail=False)))
    # Searching a set of windows, and not the text itself, keeps a long page linear.
    windows = {kept[start : start + _MIN_PASSAGE_LENGTH] for start in range(len(kept) - _MIN_PASSAGE_LENGTH + 1)}
    passages = {}
    for element in root.iter():
        runs = [letters(run or "") for run in (element.text, *(child.tail for child in element))]
        length = sum(len(run) for run in runs if {run[:_MIN_PASSAGE_LENGTH], run[-_MIN_PASSAGE_LENGTH:]} <= windows)
        if length:
            passages[element] = length
    return passages


def _container(root: Element, passages: list[Element]) -> Element:
    """The smallest element that holds every passage that is still in the page."""
    remaining = set(root.iter())
    return _common_ancestor([element for element in passages if element in remaining and text_of(element)] or [root])


def _with_dropped_content(container: Element) -> Element:
    """The container, widened until no heading, list, table or paragraph of the same article stands outside it."""
    content = inner = container
    for outer in container.iterancestors():
        if outer.tag == "html" or (inner.tag == "article" and inner.find(".//h1") is not None):
            break
        is_fragment = inner.tag not in ("div", "section", "article", "td", "form")
        beside = [child for child in outer if child is not inner]
        if is_fragment or outer.tag == "article" or any(map(_is_content, beside)):
            content = outer
        inner = outer
    return content


def _is_content(element: Element) -> bool:
    if element.tag in ("p", *HEADINGS) or element.find(".//h1") is not None:
        return bool(text_of(element))
    has_structure = next(element.iter(*HEADINGS, "p", "li", "dd", "table"), None) is not None
    return has_structure and bool(text_of(element)) and not boilerplate.is_mostly_links(element)


def _common_ancestor(elements: list[Element]) -> Element:
    lineages = [[element, *element.iterancestors()] for element in elements]
    shared = set(lineages[0]).intersection(*lineages[1:])
    return next(element for element in lineages[0] if element in shared)


def _remove(root: Element, is_unwanted: Callable[[Element], bool]) -> None:
    pending = list(root)
    unwanted = []
    while pending:
        element = pending.pop()
        if is_unwanted(element):
            unwanted.append(element)
        else:
            pending.extend(element)
    for element in unwanted:
        element.clear(keep_tail=True)  # left in place, an emptied block still separates the words on either side
