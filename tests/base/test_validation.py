"""A mistake in a file that people write is named by its file and key, with the fix."""

from datetime import date
from typing import Annotated, Literal

import msgspec
import pytest

from docuclear.base.errors import InputError
from docuclear.base.validation import to_record
from docuclear.base.yaml_files import parse_yaml
from docuclear.home.settings import load_settings


class Visit(msgspec.Struct, forbid_unknown_fields=True):
    day: date
    purpose: Literal["honey", "health"] = msgspec.field(default="honey", name="for")

    def __post_init__(self):
        if self.day.year < 2000:
            raise ValueError("The day is too long ago.")


class Hive(msgspec.Struct, forbid_unknown_fields=True):
    name: Annotated[str, msgspec.Meta(pattern=r"\S")]
    visits: date | Annotated[list[Visit], msgspec.Meta(min_length=1)] | None = None
    insured: bool = False


def test_text_is_read_as_the_declared_type():
    written = parse_yaml("{name: NO, insured: yes, visits: [{day: 2026-01-31, for: health}]}")
    assert to_record(written, Hive) == Hive("NO", [Visit(date(2026, 1, 31), "health")], True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "The value is empty. Write keys and their values, using the keys name, visits, insured."),
        ("- a", "The value is not valid. Write keys and their values, using the keys name, visits, insured."),
        ("nmae: a", "'nmae' is not a key. Did you mean 'name'?"),
        ("zzz: a", "'zzz' is not a key. Use one of name, visits, insured."),
        ("insured: no", "The key `name` is missing. Add it."),
        ("name: ' '", "name: The value is empty. Write text."),
        ("{name: a, insured: maybe}", "insured: The value is not valid. Write yes or no."),
        ("{name: a, visits: soon}", "visits: The value is not valid. Write the date as 2026-01-31."),
        ("{name: a, visits: []}", "visits: The value is empty. Write a list."),
        ("{name: a, visits: {a: b}}", "visits: The value is not valid. Write the date as 2026-01-31, or a list."),
        ("{name: a, visits: [{dya: x}]}", "visits item 1: 'dya' is not a key. Did you mean 'day'?"),
        ("{name: a, visits: [{day: 2026-01-31, for: x}]}", "visits item 1.for: 'x' is not one of honey, health."),
        ("{name: a, visits: [{day: 2026-01-31}, {day: 1999-01-31}]}", "visits item 2: The day is too long ago."),
    ],
)
def test_a_mistake_is_named_by_its_key(text, message):
    with pytest.raises(InputError) as raised:
        to_record(parse_yaml(text), Hive)
    assert str(raised.value) == message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("check_every_minute = 5", "Did you mean 'check_every_minutes'?"),
        ("check_every_minutes = 0", "The value is not valid. Write a number that is more than 0 and at most 1000000."),
        ("graph_versions_kept = '5'", "graph_versions_kept: The value is not valid. Write a whole number that is at"),
        ("[sources.act]\nkep = 'main'", "sources.act: 'kep' is not a key. Did you mean 'keep'?"),
        ("[sources.act]\npinned = 'yes'", "sources.act.pinned: The value is not valid. Write true or false."),
        ("[judge]\nmodel = 'm'", "judge: The key `url` is missing."),
        ("[judge]\nmodel = 'm'\nurl = 'http://me:hunter2@host'", "judge.url: The value is not valid. Write an http"),
        ("[alerts.a]\nurl = '${A}'\nregimes = [1]", "alerts.a.regimes item 1: The value is not valid. Write text."),
        ("contact = ", "is not valid TOML"),
    ],
)
def test_a_wrong_setting_is_named_with_its_file_and_is_not_quoted(tmp_path, text, message):
    (path := tmp_path / "docuclear.toml").write_text(text)
    with pytest.raises(InputError) as raised:
        load_settings(path)
    assert str(raised.value).startswith(str(path)) and message in str(raised.value)
    assert "hunter2" not in str(raised.value)
