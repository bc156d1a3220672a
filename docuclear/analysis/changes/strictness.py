"""Whether a reworded duty is stricter or softer. Where the signs are weak or disagree, it is neither."""

import re

from docuclear.analysis.changes.replacements import replacements

DISCLAIMER = re.compile(r"^(?:But |However, )?(?:This|That|The)\b[^.]{0,80}? (?:does|shall) not (?:require|oblige)\b")
_MODAL = re.compile(r"\b(?:(?P<binding>shall|must|may(?= not| only))|should|may)\b")
_RESULT = re.compile(r"\b(?:ensure|guarantee|secure|achieve)\b")
_EFFORT = re.compile(r"\b(?:support|promote|encourage|facilitate|foster|endeavour|strive|seek to|aim to)\b")
_LATITUDE = re.compile(
    r"\b(?:(?:where|if|as|when) (?:appropriate|possible|(?:technically )?feasible|practicable)"
    r"|(?:as|so) far as (?:is )?(?:reasonably )?(?:possible|practicable)|to the extent possible|to their best extent"
    r"|(?:endeavour|strive|seek|aim) to"
    r"|(?:use|make|take) (?:all )?(?:best|reasonable) (?:efforts|endeavours|steps) to)\b",
    re.IGNORECASE,
)
_URGENCY = re.compile(r"\b(?:without (?:undue )?delay|immediately(?! before| after))\b")
_MAX_OTHER_WORDS = 5  # in a longer edit, the phrase may belong to new matter and not to the duty


def stricter_by(before: str, after: str) -> int:
    """Above zero if the duty was hardened, and below zero if it was softened."""
    was, now = ([bool(found["binding"]) for found in _MODAL.finditer(text)] for text in (before, after))
    if was and now and any(was) != any(now):
        return any(now) - any(was)
    edits = replacements(before, after)
    for edit in edits:
        if _RESULT.search(edit.old[:30]) and _EFFORT.search(edit.new[:30]) and not _RESULT.search(edit.new):
            return -1
        if _EFFORT.search(edit.old[:30]) and _RESULT.search(edit.new[:30]) and not _EFFORT.search(edit.new):
            return 1
    signs = {
        sign * (1 if text is edit.new else -1)
        for sign, pattern in ((-1, _LATITUDE), (1, _URGENCY))
        if len(pattern.findall(before)) != len(pattern.findall(after))
        for edit in edits
        for text in (edit.old, edit.new)
        if pattern.search(text) and len(pattern.sub("", text).split()) <= _MAX_OTHER_WORDS
    }
    return signs.pop() if len(signs) == 1 else 0
