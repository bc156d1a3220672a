"""A number is stored as it was meant, or refused, whichever way it comes in."""

import pytest

from docuclear.base.clock import now
from docuclear.base.errors import InputError
from docuclear.base.validation import to_record
from docuclear.base.yaml_files import parse_yaml
from docuclear.customers.facts import FactInput, typed_facts
from docuclear.customers.profile_files import read_facts
from docuclear.customers.profiles import add_customer
from docuclear.customers.questionnaire import open_questions
from docuclear.law.graph.rule_binding import rulebook_of
from docuclear.law.rules.facts import GENERAL_FACTS, Fact
from tests.base.spreadsheets.saving import saved
from tests.driving import Command

KNOWN = GENERAL_FACTS | {"profit": Fact("?", "number"), "share": Fact("?", "number", minimum=0, maximum=100)}
FILES = {
    "yaml": lambda name, text: f"{name}: {text}",
    "json": lambda name, text: f'{{"{name}": "{text}"}}',
    "csv": lambda name, text: f'fact,value\n{name},"{text}"',
    "xlsx": lambda name, text: {"A": [["fact", "value"], [name, text]]},
}


def stored(folder, content):
    return typed_facts(read_facts(saved(folder, content), KNOWN), KNOWN).facts


@pytest.fixture(params=["typed", *FILES])
def given(request, tmp_path):
    if request.param == "typed":
        return lambda name, text: typed_facts([FactInput(name, text)], KNOWN).facts[name]
    return lambda name, text: stored(tmp_path, FILES[request.param](name, text))[name]


def test_a_number_with_one_reading_is_stored(given):
    for text in ("1200", "1,200", "1 200", "1200.0", "1.2k", "1.200,00"):
        assert given("employees", text) == 1200
    for text, number in {"-5": -5, "0.125": 0.125, "1.1250": 1.125, "£1.250m": 1_250_000, "1.200.000": 1.2e6}.items():
        assert given("profit", text) == number


def test_a_number_that_is_unsure_or_impossible_is_refused(given):
    for name, text, message in (
        ("employees", "1.200", r"two ways\. Write 1200\.$"),
        ("employees", "12.000", r"Write 12000 or 12\.$"),
        ("profit", "€ 1.125", r"Write 1125 or 1\.1250\.$"),
        ("employees", "-5", "less than 0"),
        ("employees", "1,2", "a whole number"),
        ("employees", "40%", "a whole number"),
        ("employees", "50-100", "takes a number"),
        ("share", "101%", "more than 100"),
    ):
        with pytest.raises(InputError, match=message):
            given(name, text)


def test_a_file_s_own_numbers_are_sure_unless_a_person_wrote_them(tmp_path):
    assert stored(tmp_path, '{"profit": 1.125}') == stored(tmp_path, {"A": [["profit", 1.125]]}) == {"profit": 1.125}
    for content in ('{"profit": 1.200}', '{"employees": -5}', '{"employees": NaN}', {"A": [["employees", 1.2]]}):
        with pytest.raises(InputError):
            stored(tmp_path, content)


def test_a_pack_declares_a_count_and_its_bounds():
    def declared(keys):
        return to_record(parse_yaml(f"{{question: How many, {keys}}}"), Fact)

    assert declared("type: number, whole: yes, minimum: 1") == Fact("How many", "number", whole=True, minimum=1)
    for keys, message in {
        "type: number, whole: maybe": "whole: The value is not valid. Write yes or no",
        "type: text, minimum: 0": "go with `type: number`",
        "type: number, minimum: 2, maximum: 1": "above",
    }.items():
        with pytest.raises(InputError, match=message):
            declared(keys)


def test_every_number_in_the_shipped_packs_refuses_a_negative(home):
    numbers = {name: fact for name, fact in rulebook_of(home).facts.items() if fact.type == "number"}
    assert len(numbers) > 5 and {fact.minimum for fact in numbers.values()} == {0}


@pytest.mark.parametrize("value", [1.2, -5, "1.200", 300])
def test_a_doubtful_number_that_is_stored_already_opens_and_is_asked_again(home, value):
    snapshot = add_customer(home, "quill", ["UK-GDPR"], {"employees": value})
    asked = [question.name for question in open_questions(rulebook_of(home).rules, snapshot, now().date())]
    assert ("employees" in asked) == (value != 300)
    assert str(value) in Command(home.root)("customer", "profile", "quill").stdout
