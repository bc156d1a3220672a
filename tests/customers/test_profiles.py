import subprocess

import pytest

from docuclear.base.errors import InputError
from docuclear.customers.facts import typed_facts
from docuclear.customers.layout import PROFILE
from docuclear.customers.profile_files import read_facts
from docuclear.customers.profiles import add_customer
from docuclear.customers.store import read_folder
from docuclear.law.rules.facts import GENERAL_FACTS, Fact
from tests.driving import COMMAND, Command, snapshot
from tests.packs import write_pack

KNOWN = GENERAL_FACTS | {"registered": Fact("?"), "sells": Fact("?", "choices", ("honey", "wax"))}
CLEAN = {"name": "Quill, Feather & Co", "country": "NO", "employees": 1200, "registered": True}
CLEAN |= {"sells": ["honey", "wax"]}


def facts_in(tmp_path, text):
    (tmp_path / "profile").write_bytes(text.encode())
    return typed_facts(read_facts(tmp_path / "profile", KNOWN), KNOWN)


@pytest.mark.parametrize(
    "text",
    [
        "name: Quill, Feather & Co\ncountry: NO\nemployees: 1200\nregistered: yes\nsells: [wax, honey]\n",
        "\ufeff# Ours, as of May\r\n---\r\nName: Quill, Feather & Co\r\nfacts:\r\n  Country: NO\r\n"
        "  Employees: 1,200\r\nanswers:\r\n  Registered: TRUE\r\n  sells: Honey; Wax\r\n",
        '{"name": "Quill, Feather & Co", "country": "NO", "employees": 1200.0, "registered": true,\n'
        '\t"sells": ["honey", "wax"]}',
        'fact,value\nname,"Quill, Feather & Co"\ncountry,NO\nemployees,"1,200"\nregistered,Y\nsells,honey;wax\n',
        "\ufeffsep=;\r\nValue;Fact;Notes\r\nQuill, Feather & Co;Name;\r\n;;\r\nNO; country \r\n1 200;Employees\r\n"
        "Yes;Registered;asked in May\r\nhoney, wax;Sells\r\n",
        'Our profile\n\nFact,Value\nname,"Quill, Feather & Co"\ncountry,NO\nemployees,1200\nregistered,Y\n'
        "sells,wax;honey",
        "name\tQuill, Feather & Co\ncountry\tNO\nemployees\t1200\nregistered\t1\nsells\thoney|wax\n",
        'Name,Country,Employees,Registered,Sells\n"Quill, Feather & Co",NO,1.2k,yes,"honey, wax"\n\n',
    ],
)
def test_a_profile_as_people_save_it_gives_the_same_facts(tmp_path, text):
    assert facts_in(tmp_path, text) == (CLEAN, [], {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("registerd: yes", "'registerd' is not a fact. Did you mean 'registered'?"),
        ("sells: hony", "Did you mean 'honey'?"),
        ("employees: many\nregistered: perhaps", "employees is 'many', but takes a number.*takes yes or no"),
        ("name: A\nname: B", "line 2: .* is given twice"),
        ('{"name": "A", "name": "B"}', "given twice"),
        ('{"name": "A",\n"employees": }', "line 2: This is not valid JSON"),
        ("company:\n  name: A", "'company' holds facts of its own"),
        ("- name", "holds no facts"),
        ("fact,value\nname,Quill, Feather", "too many cells"),
        ("name,employees,country\nA,1,UK\nB,2,FR", "Give the columns"),
    ],
)
def test_a_faulty_profile_names_the_fault(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        facts_in(tmp_path, text)


def test_an_unknown_answer_is_missing_and_a_strange_fact_is_kept(tmp_path):
    facts, (warning,), _ = facts_in(tmp_path, "registered: unknown\nsells:\n  -\ncountry: '?'\ncrm_id: 0042")
    assert facts == {"registered": None, "sells": None, "country": None, "crm_id": "0042"}
    assert "No rule uses the fact 'crm_id'" in warning


def test_each_change_is_a_numbered_snapshot_and_a_refused_one_changes_nothing(assessed, tmp_path):
    docuclear = Command(assessed.root)
    assert docuclear.json("customer", "set", "apiary", "hives=12", "sells=")["snapshot"] == 2
    assert docuclear.json("customer", "set", "apiary", "Hives=12")["snapshot"] is None
    (tmp_path / "form.pdf").write_bytes(b"%PDF")
    assert docuclear.json("customer", "evidence", "apiary", "register", tmp_path / "form.pdf")["snapshot"] == 3
    before = snapshot(assessed.root)
    docuclear("customer", "set", "apiary", "hives=13", "registerd=yes", status=2)
    (tmp_path / "empty.csv").touch()
    docuclear("customer", "set", "apiary", "--profile", tmp_path / "empty.csv", "--replace", status=2)
    docuclear("customer", "evidence", "apiary", "regster", tmp_path / "form.pdf", status=2)
    assert "Did you mean 'apiary'?" in docuclear("customer", "set", "apairy", "hives=1", status=2).stderr
    assert snapshot(assessed.root) == before
    assert docuclear.json("customer", "profile", "apiary", "--snapshot", 1)["facts"]["hives"] == 3
    assert "sells" not in docuclear.json("customer", "profile", "apiary")["facts"]
    assert "form.pdf was attached" in docuclear("customer", "assess", "apiary").stdout
    findings = {finding["ruleId"]: finding for finding in docuclear.json("customer", "findings", "apiary")}
    assert (findings["register"]["outcome"], findings["register"]["evidence"][0]["name"]) == ("gap", "form.pdf")
    assert docuclear.json("customer", "list")[0]["outcomes"]["gap"] == 1


def ask(home, typed, *options):
    command = [COMMAND, "--home", home.root, "customer", "ask", "new", *options]
    subprocess.run(command, input=typed, text=True, capture_output=True, check=True)
    return read_folder(home, "new").last(PROFILE)


@pytest.mark.parametrize(
    ("typed", "options", "facts"),
    [
        ("0\nyes\nyes\n", [], {"hives": 0}),
        ("2\nyes\n2,3\nyes\nyes\n", [], {"hives": 2, "registered": True, "sells": ["queens", "wax"]}),
        ("2\nyes\n1\nno\n", [], {"hives": 2, "registered": True, "sells": ["honey"]}),
        ("2\nyes\n1\nno\n", ["--upcoming"], {"hives": 2, "registered": True, "sells": ["honey"], "labelled": False}),
        ("2\n\nnone\nyes\n", [], {"hives": 2, "sells": []}),
        ("2\n", [], {"hives": 2}),
    ],
)
def test_only_questions_that_can_change_an_outcome_are_asked(home, typed, options, facts):
    write_pack(home)
    add_customer(home, "new", ["BEES"])
    profile = ask(home, typed, *options)
    assert (profile["snapshot"], profile["facts"]) == (2, facts)
    assert profile["answers"]["hives"]["question"] == "How many hives does it keep?"
