"""Sending one message through Apprise."""

import html
import logging
import re
from collections.abc import Iterable, Iterator, Sequence

from apprise import Apprise, NotifyBase, NotifyFormat
from apprise.conversion import convert_between

from docuclear.base.hashing import sha256
from docuclear.publishing.alerts.addresses import DeliveryError, service_at
from docuclear.publishing.alerts.messages import bodies, subject
from docuclear.publishing.alerts.outbox import Notice

_LONGEST_BODY = 20_000
_RECIPIENTS = {"NotifyEmail": "targets", "NotifySlack": "channels"}
# Apprise says why only in its log, next to addresses and tokens. Nothing but these pieces is taken from it.
_CAUSES = (
    (re.compile(r"error=(\d{3})\b"), "the server answered HTTP {}"),
    (re.compile(r"\((\d{3}), b?['\"]|was refused: (\d{3})"), "the mail server answered {}"),
    (re.compile(r"CERTIFICATE_VERIFY_FAILED"), "the server's certificate is not trusted"),
    (re.compile(r"\[SSL|STARTTLS"), "TLS could not be set up"),
    (re.compile(r"\[Errno -?\d+\] ([A-Za-z ]+)"), "the server could not be reached ({})"),
    (re.compile(r"timed out"), "the server did not answer in time"),
)


def send(url: str, notices: Sequence[Notice], org_id: str | None, reached: dict[str, list[str]]) -> None:
    """To each recipient apart, noting in `reached` what it took: one dead mailbox must not repeat it to the rest."""
    marks = {notice: _mark((notice.id, notice.title, notice.summary, notice.points)) for notice in notices}
    failures = []
    for recipient, service in _by_recipient(url):
        had = reached.setdefault(recipient, [])
        if new := [notice for notice in notices if marks[notice] not in had]:
            try:
                _send_one(service, new, org_id)
                had += (marks[notice] for notice in new)
            except DeliveryError as error:
                failures.append(error)
    if failures:
        raise failures[0]


def _by_recipient(url: str) -> Iterator[tuple[str, NotifyBase]]:
    whole = service_at(url)
    listed_in = _RECIPIENTS.get(type(whole).__name__, "")
    for recipient in getattr(whole, listed_in, None) or [None]:
        service = service_at(url)
        if recipient:
            setattr(service, listed_in, [recipient])
        yield _mark(recipient), service


def _mark(value: object) -> str:
    return sha256(repr(value).encode())[:16]


def _send_one(service: NotifyBase, notices: Sequence[Notice], org_id: str | None) -> None:
    """Always one message: the fullest that the service has room for."""
    markup, room = service.resolve_format(NotifyFormat.TEXT), min(service.body_maxlen, _LONGEST_BODY)
    title = subject(notices, org_id)
    room -= 0 if service.title_maxlen else len(title) + 2
    for lines in bodies(notices, org_id):
        # Markdown runs single lines together.
        body = "\n\n".join(filter(None, lines)) if markup == NotifyFormat.MARKDOWN else "\n".join(lines)
        converted = convert_between(NotifyFormat.TEXT, markup, body)  # type: ignore[no-untyped-call]
        if len(html.escape(converted, quote=False)) <= room:  # Slack's is escaped, and split if it is then too long
            break
    with Apprise(service).notify(body, title, body_format=NotifyFormat.TEXT, log_level=logging.DEBUG) as result:
        if not result:
            entries = (e for e in result.logs() if e.level != "DEBUG" or e.message.startswith("Socket Exception"))
            raise DeliveryError(_cause(entry.message for entry in entries))


def _cause(messages: Iterable[str]) -> str:
    log = "\n".join(messages)
    for pattern, cause in _CAUSES:
        if found := pattern.search(log):
            return cause.format(*filter(None, found.groups()))
    return "the service did not take the message: check the URL and its recipients"
