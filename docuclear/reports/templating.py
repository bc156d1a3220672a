"""The Jinja environment that every HTML report is written with. All that a template prints is escaped."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from docuclear.reports.redline import Span, redline_of

_TAGS = {"deleted": "del", "inserted": "ins"}


def environment(package: str) -> Environment:
    """For the templates in `package`'s `templates` folder."""
    jinja = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters |= {"day": day, "minute": minute, "counted": counted, "marked": marked, "redline": _redline}
    jinja.tests["web_address"] = _is_web_address
    return jinja


def base_css() -> Markup:
    return Markup(files("docuclear.reports").joinpath("base.css").read_text(encoding="utf-8"))


def day(when: date | str) -> str:
    """As in "2 August 2026". Text is an ISO date or time."""
    when = datetime.fromisoformat(when) if isinstance(when, str) else when
    return f"{when.day} {when:%B %Y}"


def minute(when: datetime | str) -> str:
    when = datetime.fromisoformat(when) if isinstance(when, str) else when
    return f"{day(when)}, {when:%H:%M} UTC"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def marked(spans: Iterable[Span]) -> Markup:
    """With <del> and <ins>. The space before an edit stays outside it, so that no line is drawn under a gap."""
    parts = []
    for edit, text in spans:
        if edit == "kept":
            parts.append(str(escape(text)))
        else:
            words = text.lstrip()
            parts.append(f"{text.removesuffix(words)}<{_TAGS[edit]}>{escape(words)}</{_TAGS[edit]}>")
    return Markup("".join(parts))


def _redline(step: Mapping[str, Any]) -> Markup:
    """Of one field's `{from, to}`. Its line breaks show inside an element of the class `wording`."""
    return marked(redline_of(step))


def _is_web_address(address: str | None) -> bool:
    """Only such an address may become a link."""
    return (address or "").lower().startswith(("http://", "https://"))
