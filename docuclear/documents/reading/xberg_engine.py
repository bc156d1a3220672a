"""The call to xberg, which the optional extra installs."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import TYPE_CHECKING

from docuclear.base.errors import UnreadableError

if TYPE_CHECKING:
    from xberg import ExtractedDocument, OcrConfig


class ReaderNotInstalledError(UnreadableError):
    """The file may be sound, but this machine lacks the extra or the OCR data that reads it."""


def require_xberg(cause: str) -> None:
    try:
        import_module("xberg")
    except ImportError as error:
        raise ReaderNotInstalledError(
            f'{cause}. Reading it needs the extra docuclear[office]: run `pip install ".[office]"` in the checkout'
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
        raise UnreadableError(f"it is damaged, cut off or encrypted ({error})") from error
    for failure in outcome.errors:
        raise UnreadableError(f"it is damaged, cut off or encrypted ({failure.message})")
    return outcome.results[0]
