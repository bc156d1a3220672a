"""A customer's systems, as people lay them out in files."""

import json

import pytest

from docuclear.base.errors import InputError
from docuclear.base.spreadsheets.writer import write_sheet
from docuclear.customers.facts import typed_facts
from docuclear.customers.profile_files import read_facts
from docuclear.law.rules.facts import GENERAL_FACTS, Fact

KNOWN = GENERAL_FACTS | {
    "registered": Fact("Is each hive registered?"),
    "sells": Fact("What does it sell?", "choices", ("honey", "wax")),
}
SYSTEMS = {
    "roof": {"registered": True, "sells": ["honey", "wax"]},
    "old-orchard": {"name": "Old Orchard", "registered": False},
}


def read(tmp_path, text):
    (tmp_path / "profile").write_text(text, encoding="utf-8")
    return typed_facts(read_facts(tmp_path / "profile", KNOWN), KNOWN)


def answered(facts):
    return {name: value for name, value in facts.items() if value is not None}


@pytest.mark.parametrize(
    "text",
    [
        "employees: 4\nsystems:\n  roof: {registered: yes, sells: [wax, honey]}\n  Old Orchard:\n    registered: no",
        "employees: 4\nevery_system: {registered: no}\nAI systems:\n  - {id: roof, registered: yes, sells: wax;honey}\n"
        "activities:\n  - name: Old Orchard",
        json.dumps({"facts": {"employees": 4}, "systems": SYSTEMS}),
        json.dumps({"employees": 4, "systems": [{"id": id_, "facts": facts} for id_, facts in SYSTEMS.items()]}),
        "fact,Organisation,roof,Old Orchard,Notes\nemployees,4,,,\nregistered,,yes,no,seen\nsells,,wax;honey,,",
        "Hives 2026\n\nQuestion;Answer;System: roof;Checked by;System: Old Orchard\nemployees;4\n"
        "Is each hive registered?;;Y;Ann;N\nsells;;wax, honey",
        "fact,company,all systems,A,B\nid,,,roof,old-orchard\nname,,,,Old Orchard\nemployees,4\nregistered,,no,yes\n"
        "sells,,,wax|honey",
        "System,organisation,roof,Old Orchard\nemployees,4\nregistered,,yes,no\nsells,,wax;honey",
        "Old Orchard,roof,Organisation,fact\n,,4,employees\nno,yes,,registered\n,wax;honey,,sells",
        "system,employees,registered,sells\n,4\nroof,,yes,wax;honey\nOld Orchard,,no,",
        "System ID\tSystem name\tEmployees\tRegistered\tSells\nOrganisation\t\t4\nroof\t\t\tyes\twax,honey\n"
        "old-orchard\tOld Orchard\t\tno",
        "system,fact,value\n,employees,4\nroof,registered,yes\nOld Orchard,registered,no\nroof,sells,wax;honey",
    ],
    ids=lambda text: text[:30],
)
def test_every_layout_gives_the_same_systems(tmp_path, text):
    facts, warnings, systems = read(tmp_path, text)
    assert (answered(facts), warnings) == ({"employees": 4}, [])
    assert {system: answered(own) for system, own in systems.items()} == SYSTEMS


def test_an_emptied_cell_forgets_its_fact(tmp_path):
    assert read(tmp_path, "system,registered,sells\nroof,,wax").systems == {
        "roof": {"registered": None, "sells": ["wax"]}
    }


def test_a_workbook_has_a_row_for_each_system(tmp_path):
    rows = [{"System": "roof", "registered": True, "Regimes": "BEES; WASPS"}]
    write_sheet(path := tmp_path / "systems.xlsx", "Systems", list(rows[0]), rows)
    assert typed_facts(read_facts(path, KNOWN), KNOWN).systems == {
        "roof": {"registered": True, "regimes": ["BEES", "WASPS"]}
    }


@pytest.mark.parametrize(
    "text",
    [
        "fact,value,checked\nregistered,yes,no",
        "id,registered,employees\n7,yes,",
        "systems: [crm, hr]\nregistered: yes",
        "registered,yes\nsystem,crm\nemployees,4",
    ],
)
def test_a_profile_with_no_systems_is_read_as_before(tmp_path, text):
    facts, _, systems = read(tmp_path, text)
    assert (facts["registered"], systems) == (True, {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("systems:\n  roof: {employees: 4}", "system roof: The fact employees is about the whole organisation"),
        ("systems:\n  roof: {registered: perhaps}", "system roof: The fact registered is 'perhaps'"),
        ("systems:\n  - registered: yes", "System 1 has no id"),
        ("systems:\n  roof: {}\n  Roof: {}", "'Roof' is given twice"),
        ("systems:\n  roof:\n  registered: yes", "'registered' holds no facts"),
        ("systems:\n  roof:\n    systems: {hive: {}}", "cannot hold other systems"),
        ("systems:\n  屋根: {}", "No id can be made"),
        ("every_system: {registered: yes}", "names no system"),
        ("fact,value,roof,orchard\nsells,,honey,wax", "head it 'system: roof'"),
        ("fact,roof,roof\nregistered,yes,no", "Two columns are headed 'roof'"),
        ("fact,roof,,orchard\nregistered,yes,no,no", "has no heading"),
        ("system,registered\nroof,yes\nroof,no", "line 3: system roof: The fact registered is given twice"),
        ("system,registered\nroof,yes\nTotal,1", "seems to be a sum"),
        ("system,registered\nroof,yes,no", "too many cells"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
