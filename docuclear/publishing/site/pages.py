"""Turns a template into a page."""

from functools import cache

from jinja2 import Environment

from docuclear.publishing.site.edits import SIGNS, VERBS
from docuclear.publishing.site.outline import short_name_of
from docuclear.publishing.templating import environment

# Each health's tone, sign and meaning, from the most urgent.
HEALTH = {
    "failing": ("bad", "×", "Its latest check failed, so a change may have been missed."),
    "blocked": ("bad", "×", "The publisher refuses to serve it, so a change may have been missed."),
    "held": ("warn", "!", "Its latest page looks wrong, so it was not recorded. The last good text stays in force."),
    "overdue": ("warn", "!", "Its scheduled check has not run, so a change may have been missed."),
    "new": ("", "○", "It has not been fetched yet."),
    "paused": ("", "‖", "It is not being checked for now."),
    "stopped": ("", "■", "It is no longer checked."),
    "retired": ("", "■", "It is no longer checked."),
    "ok": ("good", "✓", ""),
}


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode()


@cache
def _environment() -> Environment:
    jinja = environment("docuclear.publishing.site")
    jinja.filters |= {"short_name": short_name_of}
    jinja.globals |= {"HEALTH": HEALTH, "SIGNS": SIGNS, "VERBS": VERBS}
    return jinja
