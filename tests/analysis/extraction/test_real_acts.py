"""Extraction from the publishers' own texts."""

from functools import cache

import pytest

from docuclear.analysis.extraction.extract import extract
from docuclear.analysis.extraction.records import Extraction
from docuclear.documents.document import Document
from docuclear.documents.reading.formats import read_document
from tests.corpus import corpus_bytes, needs_corpus

pytestmark = needs_corpus
AI_ACT, GDPR, DPA = "eu/ai-act.oj.xhtml.gz", "eu/gdpr.oj.xhtml.gz", "uk/dpa-2018_2026-04-07.xml.gz"


@cache
def read(name: str) -> tuple[Document, Extraction]:
    document = read_document(corpus_bytes(name))
    return document, extract(document)


@pytest.mark.parametrize("name", [AI_ACT, GDPR, DPA])
def test_results_are_anchored_in_the_text(name: str) -> None:
    document, extraction = read(name)
    wording = {provision.key: provision.text for provision in document.in_force}
    assert all(
        duty.action and duty.quote and duty.quote in wording[duty.provision or ""] for duty in extraction.obligations
    )
    assert not any(reference.act and reference.target for reference in extraction.references)
    assert (extraction.confidence or 0) >= 0.98
    assert extraction == extract(document)


@pytest.mark.parametrize(
    ("name", "article", "count"),
    [(AI_ACT, "Article 3(", 68), ("eu/ai-act.oj.fr.xhtml.gz", "Article 3(", 68), (GDPR, "Article 4(", 26)],
)
def test_definitions_are_counted_rightly(name: str, article: str, count: int) -> None:
    assert len({found.citation for found in read(name)[1].definitions if found.citation.startswith(article)}) == count


@pytest.mark.parametrize(
    ("name", "citation", "term", "modality"),
    [
        (AI_ACT, "Article 4", "deployer", "must"),
        (AI_ACT, "Article 16(a)", "provider", "must"),
        (AI_ACT, "Article 26(5)", "deployer", "must"),
        (AI_ACT, "Article 49(1)", "provider", "must"),
        (AI_ACT, "Article 49(3)", "deployer", "must"),
        (AI_ACT, "Article 5(1)(f)", "provider", "must not"),
        (AI_ACT, "Article 5(1)(h)", "deployer", "must not"),
        (GDPR, "Article 5(1)", "controller", "must"),
        (GDPR, "Article 6(1)", "controller", "must"),
        (GDPR, "Article 8(1)", "controller", "must"),
        (GDPR, "Article 9(1)", "controller", "must not"),
        (GDPR, "Article 35(7)", "controller", "must"),
        (GDPR, "Article 49(1)", "processor", "must"),
        (DPA, "section 37", "controller", "must"),
        (DPA, "section 89", "controller", "must"),
        (GDPR, "Article 15(2)", "data subject", "may"),
        (GDPR, "Article 16", "data subject", "may"),
        (GDPR, "Article 22(1)", "data subject", "may"),
        (GDPR, "Article 28(2)", "processor", "must not"),
        (DPA, "section 44(7)(a)", "controller", "must"),
    ],
)
def test_who_is_bound(name: str, citation: str, term: str, modality: str) -> None:
    first = next(duty for duty in read(name)[1].obligations if duty.citation == citation)
    assert term in first.actor_terms
    assert first.modality == modality


def test_the_ai_act_s_requirements_and_rights_reach_their_parties() -> None:
    duties = [duty for duty in read(AI_ACT)[1].obligations if duty.modality in ("must", "must not")]

    def articles(term):
        return {(duty.citation or "").partition("(")[0] for duty in duties if term in duty.actor_terms}

    requirements = {f"Article {number}" for number in range(8, 16)}
    assert articles("provider") >= {"Article 5", *requirements}
    assert articles("deployer") >= {"Article 5", "Article 86"}
    assert not articles("deployer") & requirements
    assert not {duty.citation for duty in duties} & {"Article 97(3)", "Article 99(3)", "Article 99(4)"}


def test_the_breach_notification_has_its_deadline_and_exception() -> None:
    duty = next(duty for duty in read(GDPR)[1].obligations if duty.citation == "Article 33(1)")
    assert "72 hours" in (duty.deadline or "")
    assert duty.exceptions[0].startswith("unless")


def test_an_amending_act_imposes_nothing_of_its_own() -> None:
    assert read("eu/ai-omnibus.oj.xhtml.gz")[1].obligations == ()
