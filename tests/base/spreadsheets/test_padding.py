"""A spreadsheet saves every row and column that was ever formatted."""

import tracemalloc

import pytest
from openpyxl.styles import Font

from docuclear.base.errors import InputError
from docuclear.customers.facts import typed_facts
from docuclear.customers.profile_files import read_facts
from docuclear.law.rules.facts import GENERAL_FACTS
from tests.base.spreadsheets.saving import saved


def facts_in(path):
    return typed_facts(read_facts(path, GENERAL_FACTS), GENERAL_FACTS).facts


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(("rows", "columns", "empty"), [(50_000, 8, ""), (50_000, 3, '""'), (30, 16_000, "")])
@pytest.mark.slow
def test_empty_rows_and_columns_take_memory_only_for_their_text(tmp_path, separator, rows, columns, empty):
    padding = (separator + empty) * columns + "\r\n"
    text = f"fact{separator}value{padding}employees{separator}40{padding}" + (empty + padding) * rows
    path = saved(tmp_path, text)
    tracemalloc.start()
    try:
        assert facts_in(path) == {"employees": 40}
        assert tracemalloc.get_traced_memory()[1] < 8 * len(text)
    finally:
        tracemalloc.stop()


def test_a_row_below_the_empty_ones_is_read_and_named_by_its_line(tmp_path):
    with pytest.raises(InputError, match="line 5003: The fact employees"):
        facts_in(saved(tmp_path, 'fact,value\nname,"Quill"\n' + ",\n" * 5000 + "employees,many\n,\n"))


def test_a_quoted_value_keeps_its_empty_lines_and_separators(tmp_path):
    value = "a,,,,,,,,,,\n,,\n,,\nb"
    assert facts_in(saved(tmp_path, f'fact,value\ndescription,"{value}"\n,\n')) == {"description": value}


def test_a_workbook_s_formatted_cells_hide_nothing_below_them(tmp_path):
    def formatted(book):
        for row in range(5, 5000):
            book["A"].cell(row, 16_000).font = Font(bold=True)
        book["A"]["C4000"], book["A"]["D4000"] = "name", "#REF!"

    rows = [[], [None, None, "fact", "value"], [None, None, "employees", "many"]]
    with pytest.raises(InputError, match=r"row 3: The fact employees.*row 4000: Cell D4000 holds the error"):
        facts_in(saved(tmp_path, {"A": rows}, formatted))
