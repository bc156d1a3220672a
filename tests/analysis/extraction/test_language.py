import pytest

from docuclear.analysis.extraction.extract import extract
from docuclear.analysis.extraction.obligations.finder import find_obligations
from docuclear.documents.reading.formats import read_document

FOREIGN = [
    "Le responsable du traitement doit notifier la violation dans les meilleurs délais.",
    "Der Verantwortliche muss die Verletzung melden und das Risiko bewerten.",
]


@pytest.mark.parametrize("text", FOREIGN)
def test_a_passage_in_another_language_gets_a_warning(text):
    with pytest.warns(UserWarning, match="English text only"):
        assert find_obligations(text) == []


@pytest.mark.parametrize("text", FOREIGN)
def test_so_does_a_document_that_declares_no_language(text):
    assert "English text only" in extract(read_document(text.encode())).warnings[0]


def test_foreign_names_do_not_make_english_foreign():
    text = "The Commission must consult the Ordre des avocats de la Cour du Luxembourg."
    assert extract(read_document(text.encode())).obligations
