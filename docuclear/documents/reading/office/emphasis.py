"""Edits an Office file's parts to work around xberg's handling of bold and italic type."""

import re

_INVISIBLE = b"&#x2060;"
_EDITS = (
    # xberg runs paragraphs together when one ends, and the next begins, in bold or italics.
    (r"word/document\.xml", rb"</(\w+):p>(?<!a:p>)", rb"<\1:r><\1:t>%s</\1:t></\1:r>\g<0>" % _INVISIBLE),
    (r"content\.xml", rb"</text:p>", rb"%s\g<0>" % _INVISIBLE),
    # On a slide it prints emphasis as asterisks.
    (r"ppt/.*\.xml", rb' [bi]="(?:1|true)"(?=[^<>]*>)', b""),
)


def with_emphasis_workarounds(parts: dict[str, bytes]) -> dict[str, bytes]:
    return parts | {
        name: re.sub(pattern, replacement, content)
        for names, pattern, replacement in _EDITS
        for name, content in parts.items()
        if re.fullmatch(names, name)
    }
