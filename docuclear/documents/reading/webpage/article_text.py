"""The calls to trafilatura."""

import warnings

with warnings.catch_warnings():
    # Its downloader, which is never used here, asks for an optional proxy library on import.
    warnings.filterwarnings("ignore", "SOCKS support")
    from trafilatura import bare_extraction
    from trafilatura.utils import decode_file


def page_source(data: bytes) -> str:
    return decode_file(data)


def article_text(markup: str) -> str:
    """The words that trafilatura is sure are the article in this part of a page's body."""
    result = bare_extraction(
        f"<html><body>{markup}</body></html>",
        fast=True,
        favor_precision=True,
        include_comments=False,
        deduplicate=False,  # its cache is shared by the whole process, and would drop a page that is read again
    )
    return "" if result is None or isinstance(result, dict) else "".join(result.body.itertext())
