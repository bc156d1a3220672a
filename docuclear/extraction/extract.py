"""From a document tree to its obligations, definitions and cross-references."""

from docuclear.document import Document
from docuclear.extraction.acts import ActNames
from docuclear.extraction.amendments import own_words
from docuclear.extraction.definitions import definitions_in
from docuclear.extraction.obligations import obligations_in
from docuclear.extraction.records import Extraction
from docuclear.extraction.references import references_in


def extract(document: Document) -> Extraction:
    """What the provisions in force say in their own words. Equal documents give equal results."""
    words = own_words(document.in_force, ActNames())
    definitions = tuple(definitions_in(words.provisions))
    if document.language not in (None, "en"):
        warning = (
            f"Obligations and cross-references are found in English text only, and this document's language is "
            f"'{document.language}'. Track its English version to get them."
        )
        return Extraction((), definitions, (), (warning,))
    names = ActNames(definitions)
    if words.amended:  # read again, now that "the 2018 Act" is known by its full name
        words = own_words(document.in_force, names)
    binding = (provision for provision in words.provisions if not provision.key.startswith("recital"))
    return Extraction(
        obligations=tuple(obligations_in(binding, (definition.term for definition in definitions))),
        definitions=definitions,
        references=tuple(references_in(document, words, names)),
    )
