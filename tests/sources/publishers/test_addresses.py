import pytest

from docuclear.home.ledger.source import checked_source
from docuclear.sources.publishers.addresses import eu_act, host_of, uk_xml
from tests.driving import Command

EUR_LEX = "https://eur-lex.europa.eu"


@pytest.mark.parametrize(
    ("typed", "resource", "language"),
    [
        ("32024R1689", "celex/32024R1689", "eng"),
        ("celex:32024r1689", "celex/32024R1689", "eng"),
        (f"{EUR_LEX}/legal-content/FR/TXT/HTML/?uri=CELEX%3A32024R1689&qid=1", "celex/32024R1689", "fra"),
        (f"{EUR_LEX}/legal-content/EN/TXT/?uri=CELEX:02024R1689-20260727#art_5", "celex/02024R1689-20260727", "eng"),
        (f"{EUR_LEX}/LexUriServ/LexUriServ.do?uri=CELEX:31995L0046:DE:HTML", "celex/31995L0046", "deu"),
        (
            f"{EUR_LEX}/LexUriServ/LexUriServ.do?uri=CONSLEG:2002L0058:20091219:EN:HTML",
            "celex/02002L0058-20091219",
            "eng",
        ),
        (f"{EUR_LEX}/eli/dec_framw/2008/977/oj", "celex/32008F0977", "eng"),
        (f"{EUR_LEX}/eli/reg/2016/679/oj/ces", "celex/32016R0679", "ces"),
        (f"{EUR_LEX}/eli/reg_impl/2025/454/oj?locale=it", "celex/32025R0454", "ita"),
        ("http://data.europa.eu/eli/dir/2002/58/2009-12-19", "celex/02002L0058-20091219", "eng"),
        (f"{EUR_LEX}/legal-content/EN/TXT/?uri=OJ:L_202401689", "oj/L_202401689", "eng"),
        (
            f"{EUR_LEX}/legal-content/EN/TXT/?uri=uriserv:OJ.L_.2016.119.01.0001.01.ENG",
            "uriserv/OJ.L_.2016.119.01.0001.01",
            "eng",
        ),
        ("http://publications.europa.eu/resource/cellar/ab12-cd.0006.03/DOC_1", "cellar/ab12-cd", "eng"),
    ],
)
def test_an_eu_address_names_its_act_at_cellar(typed, resource, language):
    url = checked_source("a", "R", "legislation", typed).url
    assert (eu_act(url), host_of(url)) == ((resource, language), "publications.europa.eu")


@pytest.mark.parametrize(
    ("path", "xml"),
    [
        ("legislation.gov.uk/ukpga/2018/12/contents", "ukpga/2018/12"),
        ("www.legislation.gov.uk/id/eur/2016/679/", "eur/2016/679"),
        ("www.legislation.gov.uk/ukpga/2025/18/contents/enacted?view=plain", "ukpga/2025/18/enacted"),
        (
            "www.legislation.gov.uk/ukpga/2000/38/section/19/2014-04-01/data.htm#x",
            "ukpga/2000/38/section/19/2014-04-01",
        ),
        ("www.legislation.gov.uk/ukpga/Eliz2/5-6/31/data.xml", "ukpga/Eliz2/5-6/31"),
        ("caselaw.nationalarchives.gov.uk/ewhc/ch/2017/3414?query=x", "ewhc/ch/2017/3414"),
    ],
)
def test_a_uk_address_is_fetched_as_its_xml(path, xml):
    assert uk_xml(f"http://{path}").split("/", 3)[3] == f"{xml}/data.xml"


@pytest.mark.parametrize(
    "url",
    [
        "https://www.legislation.gov.uk/changes/affected/ukpga/2018/12/data.feed",
        "https://www.legislation.gov.uk/ukpga/2018/12/pdfs/ukpga_20180012_en.pdf",
        "https://caselaw.nationalarchives.gov.uk/atom.xml",
        f"{EUR_LEX}/search.html?text=robots",
        "https://example.org/eli/reg/2016/679/oj",
    ],
)
def test_other_addresses_are_left_alone(url):
    assert (eu_act(url), uk_xml(url)) == (None, None)


def test_the_starter_registers_every_shipped_regime_once(tmp_path):
    docuclear = Command(tmp_path)
    assert len(docuclear.json("init", "--starter")["added"]) == 8
    assert docuclear.json("init", "--starter")["added"] == []
    statuses = docuclear.json("status")
    assert {row["regime"] for row in statuses} == {rule["regime"] for rule in docuclear.json("rules", "list")}
    assert {(row["status"], row["last_checked_at"]) for row in statuses} == {("pending", None)}


def test_adding_a_judgment_tells_of_the_licence(tmp_path):
    done = Command(tmp_path).add("https://caselaw.nationalarchives.gov.uk/uksc/2024/18", source_type="case-law")
    assert "licence" in done.stderr
