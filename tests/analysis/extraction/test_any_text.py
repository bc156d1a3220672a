"""Whatever the text, extraction does not fail and quotes it exactly."""

from hypothesis import given, settings
from hypothesis import strategies as st

from docuclear import find_obligations
from docuclear.analysis.extraction.extract import extract
from tests.analysis.extraction.acts import act, article, point

FRAGMENTS = [
    "The seller", "it", "they", "shall", "must", "may", "not", "be", "tested", "by the Board", "and", "or", "to", "of",
    "Where", "if", "unless", "which", "that", ",", ";", ":", ".", "—", "\n", "(a)", "(b)", "(1)", "(", ")",
    "‘kite’", "“", "means", "Article 1", "paragraph 2", "point (a)", "Annex I", "Schedule 2", "this Article",
    "that Act", "thereof", "the first subparagraph", "insert—", "within 3 days", "is prohibited", "In",
    "section 4", "İ",
]  # fmt: skip
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map(lambda words: " ".join(words).replace(" ,", ","))


@settings(deadline=None, derandomize=True, max_examples=300)
@given(texts, texts, texts)
def test_quotes_are_exact_spans(lead_in: str, item: str, tail: str) -> None:
    assert all(found.quote in lead_in for found in find_obligations(lead_in))
    document = act(article(1, lead_in, point("a", item), tail))
    wording = {provision.key: provision.text for provision in document.provisions}
    extraction = extract(document)
    assert all(found.quote in wording[found.provision or ""] for found in extraction.obligations)
    assert all(found.text in wording[found.provision] for found in extraction.references)
