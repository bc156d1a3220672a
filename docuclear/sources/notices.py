"""Knows a page that stands in for the document by its wording: an error, a challenge, a cookie or a sign-in wall."""

import re

from docuclear.document import Document

_LONGEST_NOTICE = 1200  # characters; a longer page that uses these words is about them
_LONGEST_TITLED_NOTICE = 6000  # where its title says so too
_NOTICE = re.compile(
    r"\b(?:(?:page|document|file) (?:was |is )?not found|404 not found|(?:error|http) [45]\d\d|[45]\d\d error"
    r"|access (?:is )?denied|too many requests|internal server error|bad gateway|gateway time-?out"
    r"|(?:page|site|service) (?:is )?(?:temporarily |currently )?unavailable|(?:server|site|service) is (?:too )?busy"
    r"|(?:cannot|can.t|could not|couldn.t) (?:be found|find (?:the|that|this) page)|please try again (?:later|in)"
    r"|(?:page|document)(?: (?:that )?you(?: are|.re| were| have)? (?:looking for|requested))?"
    r" (?:does not exist|doesn.t exist|no longer exists|is no longer available)"
    r"|just a moment|checking your browser|verify(?:ing)? (?:that )?you(?: are|.re) (?:a )?(?:human|not a robot)"
    r"|enable (?:javascript|cookies)|(?:down|closed) for maintenance|(?:sign|log) in to (?:continue|view)"
    r"|accept (?:all |our |the use of )?cookies (?:to|before)"
    r"|page (?:introuvable|non trouvée)|seite (?:wurde )?nicht gefunden|página no encontrada|pagina non trovata"
    r"|pagina niet gevonden)\b",
    re.IGNORECASE,
)
_NOTICE_TITLE = re.compile(
    r"(?:(?:sorry|oops)\W+)?(?:(?:error )?(?:40[0-4]|410|429|50[0-4])(?: error)?\W*)?"
    r"(?:(?:page )?not found|error|forbidden|access denied|service unavailable|something went wrong|just a moment"
    r"|attention required|before you continue|we value your privacy|(?:sign|log) ?in|(?<=\d))"
    r"[.!…]*(?:\s+[-–—|:]\s.*)?",
    re.IGNORECASE,
)
# In the site's own voice, which tells a wall from guidance about cookies.
_OWN_COOKIES = re.compile(
    r"\b(?:we|our partners|this (?:web)?site) (?:\w+ ){0,4}?(?:uses?|sets?) (?:\w+ )?cookies", re.I
)
_ASKS_CONSENT = re.compile(r"\b(?:accept|agree|consent|reject|continue)", re.IGNORECASE)


def notice_in(document: Document) -> str | None:
    """The words that give it away, if any."""
    if document.is_structured_law:
        return None
    length = sum(len(provision.text) for provision in document.provisions)
    if length <= _LONGEST_TITLED_NOTICE and document.title and _NOTICE_TITLE.fullmatch(document.title):
        return document.title
    if length > _LONGEST_NOTICE:
        return None
    text = "\n".join([document.title, *(f"{p.heading or ''}\n{p.text}" for p in document.provisions)])
    found = _NOTICE.search(text) or (_ASKS_CONSENT.search(text) and _OWN_COOKIES.search(text))
    return found[0] if found else None
