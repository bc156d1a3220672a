"""A frame as a file for another tool."""

import io
from pathlib import Path

import polars as pl

from docuclear.errors import InputError
from docuclear.files import write_atomically


def export_frame(frame: pl.DataFrame, path: Path) -> None:
    content = io.BytesIO()
    match path.suffix.lower():
        case ".parquet":
            frame.write_parquet(content)
        case ".csv":
            # A spreadsheet would run a cell that starts like a formula, and needs the mark to read UTF-8.
            as_text = pl.col(pl.String).str.replace(r"^(\s*[=+\-@]|[\t\r])", "'$1")
            frame.with_columns(as_text).write_csv(content, include_bom=True)
        case _:
            raise InputError(f"{path} must end in .csv or .parquet")
    try:
        write_atomically(path, content.getvalue())
    except OSError as error:
        raise InputError(f"cannot write {path} ({error.strerror}): give the path of a file") from error
