import pytest

from docuclear.base.errors import UnreadableError
from docuclear.documents.reading.eu.eurlex import read_eurlex
from docuclear.documents.reading.formats import read_document
from tests.documents.eurlex_markup import Consolidation, FlatConsolidation, Journal, OldJournal, p, page
from tests.documents.outcomes import amendments

OJ, CONSOLIDATED = Journal(), Consolidation()
DELETED = p("modref", '<a title="32033R0007: DELETED">▼M1</a> —————')


@pytest.fixture(params=[Journal, OldJournal, Consolidation, FlatConsolidation])
def m(request):
    """Each markup in turn: the same law must read the same in all of them."""
    return request.param()


def texts(data):
    return {provision.citation: provision.text for provision in read_document(data).provisions}


def keys(data):
    return [provision.key for provision in read_document(data).provisions]


def test_paragraphs_hold_their_points_and_later_subparagraphs(m):
    points = m.point("(a)", "fly:", m.point("(i)", "low;"), m.point("(ii)", "slow;")) + m.point("(aa)", "land.")
    first = m.paragraph("1.", "Owners shall:", points, m.text("They may rest."))
    assert texts(m.act(m.article("Article 4a", first, m.paragraph("1a.", "Wind is free.")))) == {
        "Article 4a": "",
        "Article 4a(1)": "Owners shall:\nThey may rest.",
        "Article 4a(1)(a)": "fly:",
        "Article 4a(1)(a)(i)": "low;",
        "Article 4a(1)(a)(ii)": "slow;",
        "Article 4a(1)(aa)": "land.",
        "Article 4a(1a)": "Wind is free.",
    }


def test_i_is_a_numeral_or_a_letter_by_its_neighbours(m):
    h = m.point("(h)", "either:", m.point("(i)", "red;"), m.point("(ii)", "blue;"))
    data = m.act(m.article("Article 1", m.text("Kites are:"), m.point("(g)", "big;"), h, m.point("(i)", "small.")))
    assert keys(data)[1:] == ["article-1/g", "article-1/h", "article-1/h/i", "article-1/h/ii", "article-1/i"]


def test_dash_items_are_lines_of_their_point(m):
    point = m.point("(a)", "marks:", m.point("—", "a name,"), m.point("—", "a date;"))
    data = m.act(m.article("Article 1", m.text("Kites bear:"), point, m.point("(b)", "a tail.")))
    assert texts(data)["Article 1(a)"] == "marks:\n— a name,\n— a date;"


def test_divisions_nest_and_leave_article_keys_alone(m):
    def article(number):
        return m.article(f"Article {number}", m.text("Words."))

    data = m.act(
        m.division("TITLE I", "Air"),
        m.division("CHAPTER 1", "Low"),
        m.division("Section 1", "Parks"),
        m.division("Subsection 1", "Lawns"),
        article(1),
        m.division("CHAPTER 2", "High"),
        article(2),
        m.division("TITLE IIa", "Ground"),
        article(3),
    )
    assert {each.key: each.parent for each in read_eurlex(data).provisions if each.kind == "article"} == {
        "article-1": "title-I/chapter-1/section-1/subsection-1",
        "article-2": "title-I/chapter-2",
        "article-3": "title-IIa",
    }


def test_recitals_are_read_without_the_formulas_around_them(m):
    data = m.act(
        m.text("Having regard to the wind,"),
        m.point("(1)", "Kites fly."),
        m.text("SAFETY"),
        m.point("(2)", "Some fall,"),
        m.text("HAS ADOPTED THIS REGULATION:"),
        m.article("Article 1", m.text("It applies at once.")),
        m.closing("This Regulation shall be binding in its entirety."),
    )
    assert texts(data) == {
        "Recital 1": "Kites fly.\nSAFETY",
        "Recital 2": "Some fall,",
        "Article 1": "It applies at once.",
    }


def test_unnumbered_recitals_go_by_their_order(m):
    recitals = m.text("Whereas kites cross borders in a wind;") + m.text("Whereas their strings differ in length,")
    assert keys(m.act(recitals, m.article("Article 1", m.text("Words.")))) == ["recital-1", "recital-2", "article-1"]


def test_an_act_without_articles_keeps_its_points():
    data = OJ.act(OJ.point("(1)", "Kites fly,"), OJ.text("HEREBY RECOMMENDS:"), OJ.point("1.", "Look up."))
    assert texts(data) == {"Recital 1": "Kites fly,", "(intro)": "", "paragraph 1": "Look up."}


def test_footnotes_and_their_references_are_not_wording(m):
    line = m.text(f'See the Wind Act{m.call(1)}, point (1), above 10<span class="superscript">3</span> m.')
    data = m.act(m.article("Article 1", line), notes=m.note(1, "OJ L 1, p. 1."))
    assert texts(data) == {"Article 1": "See the Wind Act, point (1), above 10^3 m."}


def test_amendment_markers_are_no_change():
    marked = '<span><a><span class="boldface">►M12</span></a></span>2 kites <span class="boldface"> ◄ </span> fly.'
    before = OJ.act(OJ.article("Article 1", OJ.paragraph("1.", "2 kites fly.")))
    after = CONSOLIDATED.act(
        CONSOLIDATED.article("Article 1", p("modref", "▼C1"), CONSOLIDATED.paragraph("1.", marked))
    )
    assert amendments(read_eurlex(before), read_eurlex(after)) == []


def test_dashes_repeal_only_a_provision_whose_label_they_follow():
    c = CONSOLIDATED
    data = c.act(
        c.division("CHAPTER I", "Air"),
        DELETED,
        c.article("Article 2", c.paragraph("1.", "►M1 ————— ◄"), c.paragraph("2.", "Stays.", c.point("(a)", "—————"))),
        DELETED,
        c.article("Article 4", DELETED),
        c.article("Article 5", DELETED, c.paragraph("2.", "Stays.")),
        c.annex("ANNEX", DELETED),
    )
    repealed = [provision.citation for provision in read_eurlex(data).provisions if provision.repealed]
    assert repealed == ["Article 2(1)", "Article 2(2)(a)", "Article 4", "Annex"]


def test_quoted_articles_are_text_of_the_point_that_quotes_them(m):
    quoted = m.article("‘Article 2", m.paragraph("1.", "Look:", m.point("(a)", "up."))) + m.article(
        "Article 2a", m.text("The owner’s duty ends.’")
    )
    points = m.point("(1)", "insert:", quoted, m.continuation(";")) + m.point("(2)", "delete Article 9.")
    data = m.act(m.article("Article 1", m.text("Amend it so:"), points), m.article("Article 2", m.text("Ours.")))
    assert texts(data) == {
        "Article 1": "Amend it so:",
        "Article 1(1)": "insert:\n‘Article 2\nKites\n1. Look:\n(a) up.\nArticle 2a\nKites\nThe owner’s duty ends.’;",
        "Article 1(2)": "delete Article 9.",
        "Article 2": "Ours.",
    }


@pytest.mark.parametrize("closing_mark", ["’", ""], ids=["closed", "closed-in-a-footnote"])
def test_a_quotation_ends_where_the_act_resumes(m, closing_mark):
    first = m.paragraph("1.", "Add:", m.paragraph("‘7.", "Fly:", m.point("(a)", "low." + closing_mark)))
    second = m.paragraph("2.", "Add:", m.article("‘Article 8", m.paragraph("1.", "Land." + closing_mark)))
    data = m.act(m.article("Article 1", first, second), m.article("Article 2", m.text("Ours.")))
    assert keys(data) == ["article-1", "article-1/1", "article-1/2", "article-2"]


def test_a_defined_term_opens_no_quotation(m):
    data = m.act(m.article("Article 1", m.text("Here:"), m.text("‘kite’ means:"), m.point("(a)", "a ‘sail’.")))
    assert keys(data) == ["article-1", "article-1/a"]


@pytest.mark.parametrize("m", [OJ, OldJournal(), CONSOLIDATED], ids=["journal", "old-journal", "consolidation"])
def test_annexes_have_sections_and_points(m):
    point = m.numbered("1.1.", "Silk is:", m.point("(a)", "light."), m.continuation("It tears."))
    annex = m.annex(
        "ANNEX II",
        m.subheading("Section A — Sails"),
        m.subheading("1.\xa0\xa0Cloth"),
        point,
        m.numbered("1.2.", "Paper burns."),
        m.subheading("Section B"),
        m.subheading("Strings"),
        m.point("(a)", "Twine."),
    )
    data = m.act(m.article("Article 1", m.text("Words.")), annex, m.annex("Appendix 1", m.numbered("1.", "A form.")))
    provisions = read_eurlex(data).provisions[1:]
    assert [(provision.citation, provision.heading, provision.text) for provision in provisions] == [
        ("Annex II", "Fabrics", ""),
        ("Annex II Section A", "Sails", ""),
        ("Annex II Section A point 1", "Cloth", ""),
        ("Annex II Section A point 1.1", None, "Silk is:\nIt tears."),
        ("Annex II Section A point 1.1(a)", None, "light."),
        ("Annex II Section A point 1.2", None, "Paper burns."),
        ("Annex II Section B", "Strings", ""),
        ("Annex II Section B point (a)", None, "Twine."),
        ("Annex II Appendix 1", "Fabrics", ""),
        ("Annex II Appendix 1 point 1", None, "A form."),
    ]
    assert {provision.unit for provision in provisions} == {"Annex II"}


def test_a_point_whose_label_and_text_are_displayed_as_one_line():
    point = '<div class="oj-enumeration-spacing"><p>1.\xa0\xa0</p><p><span>Silk.</span></p></div>'
    assert texts(OJ.act(OJ.annex("ANNEX", point))) == {"Annex": "", "Annex point 1": "Silk."}


def test_tables_keep_every_cell_in_its_column_and_their_notes(m):
    table = m.table(["1.", "Silk" + m.call(1), "5"], ["2.", "", "—"])
    data = m.act(m.annex("ANNEX", table), notes=m.note(1, "Only when dry."))
    assert texts(data) == {"Annex": "1. | Silk | 5\n2. | | —\nOnly when dry."}


def test_a_note_printed_inside_its_table_reads_the_same():
    c = CONSOLIDATED
    note = '<tr><td><div class="tbl-norm"><a id="E0001">(6)</a><p class="inline-element">Dry.</p></div></td></tr>'
    table = c.table(["Silk" + c.call(1), "5"]).replace("</table>", note + "</table>")
    assert texts(c.act(c.annex("ANNEX", table))) == {"Annex": "Silk | 5\nDry."}


def test_unfamiliar_markup_keeps_its_text(m):
    body = '<aside>Loose <b>wo</b>rds<ul><li>listed</li></ul>after</aside><p class="new">More.</p><script>x</script>'
    assert texts(m.act(m.article("Article 1", body))) == {"Article 1": "Loose words\nlisted\nafter\nMore."}


def test_words_outside_a_tables_cells_are_kept(m):
    table = '<table class="table">Fees<tbody><tr><td>Kite</td><td>5</td><p>a year</p></tr>in euro</tbody></table>'
    assert texts(m.act(m.article("Article 1", table))) == {"Article 1": "Fees\na year\nin euro\nKite | 5"}


def test_the_portal_around_an_act_is_ignored(m):
    bare = m.act(m.article("Article 1", m.text("Words.")))
    portal = bare.replace(b"<body>", b'<body><p>Menu</p><div id="document1">').replace(
        b"</body>", b'<a class="linkToTop">Top</a></div><p>Contact us</p></body>'
    )
    assert read_document(portal) == read_document(bare)


def test_both_texts_of_an_act_describe_themselves():
    link = '<a href="https://example.org/wind">the Wind Act</a>'
    journal, consolidated = (read_eurlex(m.act(m.article("Article 1", m.text(link)))) for m in (OJ, CONSOLIDATED))
    for document in (journal, consolidated):
        assert document.title == "REGULATION (EU) 2031/42 OF THE COUNCIL on kites"
        assert (document.identifier, document.language) == ("32031R0042", "en")
        assert document.links == ("https://example.org/wind",)
    assert (journal.format, journal.effective_on, journal.amended_by) == ("eurlex-oj", "2031-02-03", ())
    assert (consolidated.format, consolidated.effective_on) == ("eurlex-consolidated", "2033-06-05")
    assert consolidated.amended_by == ("Regulation (EU) 2033/7",)


@pytest.mark.parametrize(
    ("title", "date", "celex"),
    [
        ("REGULATION (EC) No 2006/2005", "4.1.2006", "32005R2006"),
        ("VERORDNUNG (EU) 2019/2020", "4.1.2020", "32019R2020"),
        ("RICHTLINIE 2009/7/EG DES RATES", "4.1.2009", "32009L0007"),
        ("DECISION No 70/2008/EC", "4.3.2008", "32008D0070"),
        ("NOTICE TO KITE FLYERS", "4.3.2008", None),
    ],
)
def test_the_celex_number_comes_from_the_title(title, date, celex):
    assert read_eurlex(OJ.act(OJ.article("Article 1", OJ.text("Words.")), title=title, date=date)).identifier == celex


def test_no_prefix_of_a_file_is_a_document(m):
    data = m.act(m.article("Article 1", m.paragraph("1.", "‘Words’.")), m.article("Article 2", m.text("More.")))
    for length in range(len(data)):
        with pytest.raises(UnreadableError, match="It is cut off"):
            read_eurlex(data[:length])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (OJ.act("<div>", OJ.article("Article 1", OJ.text("Words."))), "cut off"),
        (OJ.act(OJ.article("Article 1", OJ.text("Words" + OJ.call(1)))), "cut off"),
        (OJ.act(OJ.point("(1)", "Kites fly.")), "cut off"),
        (CONSOLIDATED.act(), "no legal text"),
        (page('<meta name="WT.z_docID" content="32031R0042"/><p>Choose a language</p>'), "no legal text"),
        (OJ.act(OJ.article("Article 1", OJ.text("Words."))).replace(b"Words", b"W\xf6rds"), "not UTF-8"),
        (OJ.act(OJ.article("Article 1", "<div>" * 1500 + "Words." + "</div>" * 1500)), "too deeply"),
    ],
    ids=["open-div", "no-footnotes", "only-recitals", "only-masthead", "empty-portal", "latin-1", "deep"],
)
def test_what_is_not_a_whole_act_is_refused(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_document(data)


def test_external_entities_are_not_loaded(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hidden")
    doctype = f'<!DOCTYPE html [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'.encode()
    assert "hidden" not in repr(read_eurlex(doctype + OJ.act(OJ.article("Article 1", OJ.text("See &x;.")))))
