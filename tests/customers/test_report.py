import re
import tarfile

from lxml import html

from docuclear.customers.profiles import add_customer, change_profile
from docuclear.customers.verification import verify_customers
from docuclear.operations.pipeline.backlog import customers_behind
from docuclear.publishing.audit.bundle import verify_bundle
from docuclear.publishing.audit.export import export_bundle
from docuclear.sources.management.lifecycle import set_state
from tests.driving import Command, sync
from tests.packs import PACK, write_pack
from tests.publisher import act


def path_of(home, org_id="apiary"):
    return home.customers_folder / org_id / "report.html"


def without_check_date(report):
    return re.sub(rb'<p class="muted" id="checked">.*\n', b"", report)


def section(home, name):
    """The text from one heading to the next."""
    heading, parts = html.parse(path_of(home)).getroot().get_element_by_id(name), []
    for element in [heading] if heading.tag != "h2" else heading.itersiblings():
        if element.tag == "h2":
            break
        parts.append(element.text_content())
    return " ".join(" ".join(parts).split())


def test_it_gives_gaps_by_severity_coming_dates_and_open_questions(assessed):
    assert "High severity Register each hive | colony %7C high Register them." in section(assessed, "gaps")
    assert "1 finding cannot be decided" in section(assessed, "gaps")
    assert "1 June 2090 Label honey not known" in section(assessed, "dates")
    now, _, later = section(assessed, "questions").partition("1 question for the rules to come")
    assert "Has it set money aside for fines?" in now
    assert "Are its jars labelled?" in later

    change_profile(assessed, "apiary", {"fines_budgeted": False, "labelled": False})
    sync(assessed)
    gaps = section(assessed, "gaps")
    assert gaps.index("High severity") < gaps.index("Medium severity Be ready for a fine")
    assert "Label the jars. not ready" in section(assessed, "dates")
    assert "Be ready for a fine not known gap Has it set money aside for fines? The answer is “no”." in section(
        assessed, "changes"
    )


def test_a_trace_gives_the_answers_that_decided_it_and_no_others(assessed):
    assert (
        "It applies to you. How many hives does it keep? You answered 3. What counts is whether that is more than 0."
        " The rule has applied since 1 January 2020. You do not meet it. Is each hive registered? You answered “no”."
    ) in section(assessed, "rule-register")
    assert "Whether you would meet it is not known yet. Are its jars labelled? Not answered." in section(
        assessed, "rule-label"
    )
    change_profile(assessed, "apiary", {"sells": ["wax"]})
    sync(assessed)
    assert section(assessed, "rule-label").endswith(
        "It does not apply to you. What does it sell? You answered “wax”. What counts is whether that includes “honey”."
    )


def test_a_date_that_turns_on_a_missing_fact_is_not_given_as_certain(assessed):
    starts = "applies_from: [{date: 2080-01-01, when: fines_budgeted}, {date: 2090-06-01}]"
    write_pack(assessed, PACK.replace("applies_from: 2090-06-01", starts))
    sync(assessed)
    assert "1 January 2080if your answers confirm it" in section(assessed, "dates")
    assert "not known yet. It could be 1 January 2080 or 1 June 2090. Has it set money aside" in section(
        assessed, "rule-label"
    )


def test_an_amendment_is_redlined_with_the_findings_that_it_touches(assessed, publisher):
    publisher.serve("act", act({"2": "A keeper must register each hive within 14 days.", "9": "Bees may swarm."}))
    sync(assessed)
    page = html.parse(path_of(assessed))
    assert (page.xpath("//del/text()"), page.xpath("//ins/text()")[0]) == (["30"], "14")
    touching, _, others = section(assessed, "changes").partition("section 9")
    assert "It affects: Register each hive | colony %7C gap; Be ready for a fine not known" in touching
    assert "Bees may swarm." in others
    assert "needs review" in section(assessed, "gaps")
    assert {link[1:] for link in page.xpath("//a/@href")} <= set(page.xpath("//@id"))


def test_a_profile_and_a_page_stay_text(assessed, publisher):
    name = '</title><script>alert(1)</script> & "Sons"'
    change_profile(assessed, "apiary", {"name": name})
    publisher.serve("act", act({"2": "A keeper must &lt;img src=x&gt; each hive."}))
    sync(assessed)
    page = html.parse(path_of(assessed))
    assert page.xpath("//script | //img") == []
    assert page.xpath("string(//h1)") == name
    assert "<img src=x>" in page.xpath("string(//ins)")


def test_a_lost_or_stale_report_is_written_again_without_a_new_run(assessed):
    first = path_of(assessed).read_bytes()
    change_profile(assessed, "apiary", {"registered": True})
    sync(assessed)
    second = path_of(assessed).read_bytes()
    for spoil in (path_of(assessed).unlink, lambda: path_of(assessed).write_bytes(first)):
        spoil()
        assert customers_behind(assessed) == ["apiary"]
        sync(assessed)
        assert (path_of(assessed).read_bytes(), customers_behind(assessed)) == (second, [])


def test_the_bundle_signs_a_report_made_from_the_chained_files(assessed):
    genuine = path_of(assessed).read_bytes()
    path_of(assessed).write_bytes(genuine.replace(b"Register them.", b"All is well."))
    assert verify_customers(assessed, ["apiary"]) == []
    bundle = export_bundle(assessed, "apiary").path
    assert verify_bundle(bundle).problems == []
    with tarfile.open(bundle) as tar:
        assert tar.extractfile("report.html").read() == without_check_date(genuine)


def test_the_command_says_where_it_is_and_what_is_not_covered(assessed):
    docuclear = Command(assessed.root)
    add_customer(assessed, "mill", ["FLOUR"])
    assert "mill has not been assessed" in docuclear("customer", "report", "mill", status=2).stderr
    sync(assessed)
    assert docuclear.json("customer", "report", "mill") == {"orgId": "mill", "path": str(path_of(assessed, "mill"))}
    text = path_of(assessed, "mill").read_text(encoding="utf-8")
    assert "nothing was assessed" in text and "No text is watched" in text
    assert "Quillfeather" not in text


def test_it_says_while_its_law_is_not_watched_with_no_new_run_and_none_of_the_teams_note(assessed):
    add_customer(assessed, "mill", ["FLOUR"])
    sync(assessed)
    watched = path_of(assessed).read_bytes()
    for state in ("paused", "retired"):
        set_state(assessed, ["bees"], state, "Waspworks stopped paying")
        assert customers_behind(assessed) == ["apiary"]
        sync(assessed)
        report = path_of(assessed).read_bytes()
        (notice,) = html.fromstring(report).xpath("//*[@id='lapses']/p")
        assert notice.text.startswith("Bees Act (bees) has not been watched since") and state in notice.text
        assert (b"Waspworks" in report, customers_behind(assessed)) == (False, [])
    with tarfile.open(export_bundle(assessed, "apiary").path) as tar:
        assert tar.extractfile("report.html").read() == without_check_date(report)
    set_state(assessed, ["bees"], "watched")
    sync(assessed)
    assert path_of(assessed).read_bytes() == watched
