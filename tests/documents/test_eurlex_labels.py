import pytest

from docuclear.documents.reading.eu.labels import article_number, division_label, item_label


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("Article premier", "1"),
        ("1. cikk", "1"),
        ("4a. cikk", "4a"),
        ("Article 4 bis", "4a"),
        ("Articolo 4-quater", "4c"),
        ("Artigo 4.o", "4"),
        ("Artigo 4.º-A", "4a"),
        ("4 a artikla", "4a"),
        ("4.a pants", "4a"),
        ("Άρθρο 4β", "4b"),
        ("Член 4в", "4c"),
        ("Článek 12", "12"),
        ("Sole Article", ""),
        ("Final provisions", None),
    ],
)
def test_article_numbers_are_english(line, number):
    assert article_number(line) == number


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("(ba)", "ba"),
        ("b)", "b"),
        ("b bis)", "ba"),
        ("1 ter.", "1b"),
        ("(14a)", "14a"),
        ("3a", "3a"),
        ("3.1.", "3.1"),
        ("(xviii)", "xviii"),
        ("στ)", "f"),
        ("в)", "c"),
    ],
)
def test_item_labels_are_english(printed, name):
    assert item_label(printed).name == name


@pytest.mark.parametrize("printed", ["—", "Silk", "and", "‘(a)", ""])
def test_words_and_dashes_are_not_labels(printed):
    assert item_label(printed) is None


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("CHAPTER IVa", ("chapter", "IVa", "")),
        ("CHAPITRE IV BIS", ("chapter", "IVa", "")),
        ("II. FEJEZET", ("chapter", "II", "")),
        ("ΚΕΦΑΛΑΙΟ ΙΙ", ("chapter", "II", "")),
        ("PART ONE", ("part", "ONE", "")),
        ("I PRIEDAS", ("annex", "I", "")),
        ("ANNEX I A", ("annex", "Ia", "")),
        ("PŘÍLOHA", ("annex", "", "")),
        ("Section A. List of kites", ("section", "A", "List of kites")),
        ("Part of a kite", None),
    ],
)
def test_division_labels(line, expected):
    label = division_label(line)
    assert (label and (label.name, label.number, label.heading)) == expected
