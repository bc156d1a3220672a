"""Readers: each turns the bytes of one markup into the same document tree. `formats.read_document` is the way in.

The packages `eu`, `uk`, `pdf`, `office` and `text` recognise their own files by content, and import a reader only when
they use it, as most commands need one at most. `prose` finds the structure of text that has no legal markup.
"""
