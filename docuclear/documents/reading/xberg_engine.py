"""Calls xberg, the library that reads Office files and runs OCR. The optional extra `office` installs it."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import TYPE_CHECKING

from docuclear.base.errors import UnreadableError

if TYPE_CHECKING:
    from xberg import ExtractedDocument, OcrConfig

logger = logging.getLogger(__name__)

_DAMAGED = "It is damaged, cut off or encrypted. Fetch it again, or save a copy without a password."


class ReaderNotInstalledError(UnreadableError):
    """The file may be valid, but this machine lacks the extra or the OCR data that reads it."""


def require_xberg(cause: str) -> None:
    """`cause` is a sentence that says why this file needs it."""
    try:
        import_module("xberg")
    except ImportError as error:
        raise ReaderNotInstalledError(
            f'{cause} Reading it needs the extra docuclear[office]. Run `pip install ".[office]"` in the checkout.'
        ) from error


def extract(data: bytes, media_type: str, output: str, ocr: "OcrConfig | None" = None) -> "ExtractedDocument":
    """Without `ocr` none is run, not even on the pictures in a document: xberg might fetch its data to do so."""
    import xberg

    source = xberg.ExtractInput(kind="bytes", bytes=data, mime_type=media_type)
    settings = xberg.ExtractionConfig(
        use_cache=False,
        enable_quality_processing=False,
        ocr=ocr,
        disable_ocr=ocr is None,
        output_format=output,
        content_filter=xberg.ContentFilterConfig(strip_repeating_text=False),  # law repeats itself
    )
    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs an event loop
            outcome = thread.submit(asyncio.run, xberg.extract(source, settings)).result()
    except (xberg.XbergError, RuntimeError, ValueError, OSError) as error:
        logger.debug("xberg cannot read this %s file: %s", media_type, error)
        raise UnreadableError(_DAMAGED) from error
    for failure in outcome.errors:
        logger.debug("xberg cannot read this %s file: %s", media_type, failure.message)
        raise UnreadableError(_DAMAGED)
    return outcome.results[0]
