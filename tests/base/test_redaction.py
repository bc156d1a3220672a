"""Addresses as they may be shown."""

import base64
import random

import pytest

from docuclear.base.redaction import hide_addresses, shown_address, tokens_in
from docuclear.sources.versioning.originals import without_tokens

PUBLIC = [
    "https://eur-lex.europa.eu/legal-content/EN/TXT/?uri=CELEX:32024R1689&qid=1720000000000",
    "https://eur-lex.europa.eu/legal-content/EN/TXT/HTML/?uri=OJ%3AL_202401689#art_5",
    "http://publications.europa.eu/resource/cellar/dc8116a1-3fe6-11ef-865a-01aa75ed71a1.0006.03/DOC_1",
    "https://www.gov.uk/search/all.atom?keywords=data+protection&organisations%5B%5D=home-office&order=updated-newest",
    "https://www.gov.uk/search/all?level_one_taxon=e48ab80a-de80-4e83-bf59-26316856a5f9",
    "https://assets.publishing.service.gov.uk/media/65c1f3a2b9e4d7001a2b3c4d/AI_guide.pdf",
    "https://www.legislation.gov.uk/ukpga/2018/12/data.xml?timeline=true",
    "https://mirror.example/act?uri=CELEX:02016R0679-20160504&from=EN",
    "https://regulator.example/news?page=2&category=data-protection&author=smith&keywords=trade+secrets",
    "https://regulator.example/juris/document.jsf?docid=228677&doclang=EN&mode=lst",
    "https://regulator.example/2024/05/guidelines-01-2022-on-token-offerings-v2.pdf#page=3",
    "https://regulator.example/key/documents/DataProtectionActGuidance2024.pdf",
    "https://regulator.example/de/datenschutzgrundverordnung/edpb_guidelines_202201_en.pdf",
    "https://gazette.example/loda/id/JORFTEXT000000886460",
    "http://[::1]:8080/@news/a?rss",
    "saved/act.xml",
]
PRIVATE = {
    "https://a.example/feed?token=hushword&page=2": "https://a.example/feed?token=…&page=2",
    "https://a.example/feed?apiKey=12": "https://a.example/feed?apiKey=…",
    "https://a.example/feed?whatever=hush-word": "https://a.example/feed?whatever=…",
    "https://a.example/feed?id=Zq81xKp0Lm3Vb7Ty": "https://a.example/feed?id=…",
    "https://a.example/feed?Zq81xKp0Lm3Vb7Ty": "https://a.example/feed?…",
    "https://a.example/feed?page=2;token=hushword": "https://a.example/feed?page=…",
    "https://a.example/#access_token=hushword": "https://a.example/#access_token=…",
    "https://a.example/x;jsessionid=hushword?p=1": "https://a.example/x;jsessionid=…?p=1",
    "https://a.example/go?url=https%3A%2F%2Fb.example%2F%3Fkey%3Dhush": "https://a.example/go?url=…",
    "https://b.example/a.pdf?X-Amz-Expires=60&X-Amz-Signature=ab": "https://b.example/a.pdf?X-Amz-Expires=…&X-Amz-Signature=…",
    "https://www.gov.uk/draft?token=hushword": "https://www.gov.uk/draft?token=…",
    "https://a.example/feeds/9f8e7d6c5b4a39281706/all.xml": "https://a.example/feeds/…/all.xml",
    "https://a.example/0b9c1d52-7c1e-4a55-9d0e-3f6a2b8c4d71.atom": "https://a.example/…",
    "https://a.example/token/ab12/all.xml": "https://a.example/token/…/all.xml",
    "https://user:hushword@a.example/x": "https://…@a.example/x",
    "https://user:hush/word@a.example/x": "https://…@a.example/x",
    "a.example/feed?token=hushword": "a.example/feed?token=…",
    "/home/ann/client files/act.xml": "…/act.xml",
    "file:///home/ann/the%20act.xml": "…/the act.xml",
    "~/client/act.xml": "…/act.xml",
    "../../ann/act.xml": "…/act.xml",
    "C:\\Users\\ann\\act.xml": "…/act.xml",
}


@pytest.mark.parametrize("address", PUBLIC)
def test_a_public_address_is_shown_whole(address):
    assert shown_address(address) == hide_addresses(address) == address
    assert tokens_in(address) == []


@pytest.mark.parametrize(("address", "shown"), PRIVATE.items())
def test_a_token_or_a_folder_is_left_out_once(address, shown):
    assert shown_address(address) == shown_address(shown) == shown


def test_a_word_that_is_a_key_is_left_in_the_text():
    page = b'<a href="?key=guidance&t=Zq81xKp0Lm3Vb7Ty">This guidance is for Zq81xKp0Lm3Vb7Ty</a>'
    shown = without_tokens(page, "https://a.example/?key=guidance&t=Zq81xKp0Lm3Vb7Ty")
    assert shown == b'<a href="?key*********&t=****************">This guidance is for ****************</a>'


@pytest.mark.parametrize("size", [16, 24, 32])
@pytest.mark.parametrize("encode", [base64.b16encode, base64.b32encode, base64.urlsafe_b64encode])
def test_random_tokens_in_a_path_are_told_from_words(encode, size):
    chance = random.Random(1)
    made = [encode(chance.randbytes(size)).decode().rstrip("=") for _ in range(1000)]
    missed = [token for token in made if tokens_in(f"https://a.example/{token}/feed") != [token]]
    assert len(missed) <= (2 if size == 16 else 0)  # a short one can spell something like words


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("cannot read /srv/my files/act.xml: No such file", "cannot read …/act.xml: No such file"),
        ("/srv/a home [é] x=1/data/archive/ab/abc.gz is missing", "data/archive/ab/abc.gz is missing"),
        (
            "[Errno 13] Permission denied: '/srv/law/data/sources.table'",
            "[Errno 13] Permission denied: 'data/sources.table'",
        ),
        ("copy /srv/a/b.xml to /srv/c/d.xml", "copy …/b.xml to …/d.xml"),
        (
            "no answer from https://a.example/a/b?key=hush, at 1/2/2024",
            "no answer from https://a.example/a/b?key=…, at 1/2/2024",
        ),
        ("it does not fit trackers/fees.yaml and/or //div/p", "it does not fit trackers/fees.yaml and/or //div/p"),
    ],
)
def test_a_message_keeps_its_words(message, shown):
    assert hide_addresses(message) == shown
