"""Recognises, by its wording, a page served in place of the document: an error, challenge, cookie or sign-in page."""

import re

from docuclear.documents.document import Document

_LONGEST_ERROR_PAGE = 1200  # characters; a longer page that uses these words is about them
_LONGEST_WITH_ERROR_TITLE = 6000  # where its title says so too
_ERROR_WORDS = re.compile(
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
_ERROR_TITLE = re.compile(
    r"(?:(?:sorry|oops)\W+)?(?:(?:error )?(?:40[0-4]|410|429|50[0-4])(?: error)?\W*)?"
    r"(?:(?:page )?not found|error|forbidden|access denied|service unavailable|something went wrong|just a moment"
    r"|attention required|before you continue|we value your privacy|(?:sign|log) ?in|(?<=\d))"
    r"[.!…]*(?:\s+[-–—|:]\s.*)?",
    re.IGNORECASE,
)
# In the site's own voice, which tells a cookie wall from guidance about cookies.
_OWN_COOKIES = re.compile(
    r"\b(?:we|our partners|this (?:web)?site) (?:\w+ ){0,4}?(?:uses?|sets?) (?:\w+ )?cookies", re.I
)
_ASKS_CONSENT = re.compile(r"\b(?:accept|agree|consent|reject|continue)", re.IGNORECASE)
_SIGN_IN = re.compile(
    r"\b(?:(?:sign|log)(?:ged|ed)?[ -]?(?:in|on)|password|session (?:has )?(?:expired|timed out)|subscribers only"
    r"|authentication required|captcha|anmelden|connectez-vous|se connecter|iniciar sesión|inloggen)\b",
    re.IGNORECASE,
)


def sign_in_words(document: Document) -> str | None:
    """Too little to hold a page for, but enough to warn against one that is held for another reason."""
    text = _whole_text(document)
    found = not document.is_structured_law and len(text) <= _LONGEST_ERROR_PAGE and _SIGN_IN.search(text)
    return found[0] if found else None


def error_page_words(document: Document) -> str | None:
    """The words that show it to be an error, challenge or cookie page, if any."""
    if document.is_structured_law:
        return None
    length = sum(len(provision.text) for provision in document.provisions)
    if length <= _LONGEST_WITH_ERROR_TITLE and document.title and _ERROR_TITLE.fullmatch(document.title):
        return document.title
    if length > _LONGEST_ERROR_PAGE:
        return None
    text = _whole_text(document)
    found = _ERROR_WORDS.search(text) or (_ASKS_CONSENT.search(text) and _OWN_COOKIES.search(text))
    return found[0] if found else None


def _whole_text(document: Document) -> str:
    return "\n".join([document.title, *(f"{p.heading or ''}\n{p.text}" for p in document.provisions)])
