"""Reads the rows of a scan with the Tesseract engine that is built into xberg."""

import json
import logging
import os
import re
import sys
from pathlib import Path

from docuclear.base.errors import UnreadableError
from docuclear.documents.reading.pdf.rows import GlyphRow, Page
from docuclear.documents.reading.prose.passages import ends_clause
from docuclear.documents.reading.xberg_engine import ReaderNotInstalledError, extract, require_xberg

logger = logging.getLogger(__name__)

_LANGUAGE_DATA = "eng.traineddata"
_USUAL_FOLDERS = (
    "/usr/share/tesseract-ocr/5/tessdata",
    "/usr/share/tesseract/tessdata",
    "/usr/share/tessdata",
    "/usr/local/share/tessdata",
    "/opt/homebrew/share/tessdata",
    "C:/Program Files/Tesseract-OCR/tessdata",
)
_ONE_BLOCK = 6  # left to find columns, Tesseract makes one of the paragraph numbers
_MIN_CONFIDENCE = 0.6
_A4_HEIGHT = 842
_MISREAD_STOP = re.compile(r"^(\d{1,3})[,:;](?= [A-Z“‘])")


def run_ocr(image: bytes, media_type: str, cause: str) -> list[Page]:
    """The image's pages. `cause` is a sentence that says why OCR is needed. It opens any error's message."""
    require_xberg(cause)
    import xberg

    settings = xberg.OcrConfig(
        tessdata_path=str(_language_folder(cause)),
        element_config=xberg.OcrElementConfig(include_elements=True, min_level="line"),
        tesseract_config=xberg.TesseractConfig(
            psm=_ONE_BLOCK, output_format="text", enable_table_detection=False, use_cache=False
        ),
    )
    logger.info("Running OCR. %s", cause)
    result = extract(image, media_type, "plain", settings)
    found = [line for line in result.ocr_elements or [] if str(line.level) == "line" and line.text.strip()]
    letters = sum(len(line.text) for line in found)
    # A picture gives a few doubtful letters. A page of them is text that could not be read.
    if sum(line.confidence.recognition * len(line.text) for line in found) < _MIN_CONFIDENCE * letters:
        if letters > 200:
            raise UnreadableError(f"{cause} OCR cannot make it out. It may be faint, rotated or not in English.")
        logger.debug("OCR found only %d doubtful letters, so this is taken for a picture.", letters)
        return []
    pages: dict[int, list[tuple[str, dict[str, int]]]] = {}
    for line in found:
        pages.setdefault(line.page_number, []).append((" ".join(line.text.split()), json.loads(str(line.geometry))))
    return [_rows(pages[number], image) for number in sorted(pages)]


def _language_folder(cause: str) -> Path:
    """Found here, before xberg is called, because xberg downloads language data that it cannot find."""
    chosen = os.environ.get("TESSDATA_PREFIX")
    for folder in map(Path, [chosen] if chosen else [f"{sys.prefix}/share/tessdata", *_USUAL_FOLDERS]):
        if (folder / _LANGUAGE_DATA).is_file():
            return folder
    raise ReaderNotInstalledError(
        f"{cause} OCR needs Tesseract's English data. Install it with `apt-get install tesseract-ocr-eng` or "
        f"`brew install tesseract`, or set TESSDATA_PREFIX to the folder that holds {_LANGUAGE_DATA}."
    )


def _rows(lines: list[tuple[str, dict[str, int]]], image: bytes) -> Page:
    # The result does not give the page's size, so it is taken to be A4 with the text centred across it.
    width = min(box["left"] for _, box in lines) + max(box["left"] + box["width"] for _, box in lines)
    height = max(width * 2**0.5, *(box["top"] + box["height"] for _, box in lines))
    if size := re.match(rb"P5 (\d+) (\d+) ", image):
        width, height = int(size[1]), int(size[2])
    scale = _A4_HEIGHT / max(width, height)
    rows: Page = []
    for text, box in lines:
        if not rows or ends_clause(rows[-1].text) or box["left"] * scale < rows[-1].left - rows[-1].em:
            text = _MISREAD_STOP.sub(r"\1.", text)
        left, right = box["left"] * scale, (box["left"] + box["width"]) * scale
        rows.append(
            GlyphRow(text, left, right, (box["top"] + box["height"] / 2) * scale, 0, width * scale, height * scale)
        )
    return rows
