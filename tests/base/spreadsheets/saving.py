"""Files as a spreadsheet saves them. Each is named so that only its content can tell its kind."""

import openpyxl


def saved(folder, content, edit=lambda book: None):
    """`content` is text, bytes, or a workbook's rows by sheet name."""
    path = folder / "saved.dat"
    if not isinstance(content, dict):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in content.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    book.save(path)
    return path
