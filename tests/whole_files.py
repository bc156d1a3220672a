"""Whole `.table` and `.nosql` files, read and written line by line with the product's codecs."""

from docuclear.base.totaljs.lines import decode_line, live_lines
from docuclear.base.totaljs.nosql import decode_document, encode_document
from docuclear.base.totaljs.table import table_lines


def read_table(path):
    schema, lines = table_lines(path)
    return [decode_line(path, line, schema.decode) for line in lines]


def read_documents(path):
    return [decode_line(path, line, decode_document) for line in live_lines(path.read_bytes())]


def append_rows(path, schema, rows):
    _append(path, [*([] if path.exists() else [schema.header]), *map(schema.encode, rows)])


def append_documents(path, documents):
    _append(path, map(encode_document, documents))


def _append(path, lines):
    with path.open("ab") as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
