"""The notice of one amendment: all the changes that one version of a source brought."""

import json
import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, get_args
from urllib.parse import quote

from docuclear.analysis.redline import redline_of
from docuclear.base.phrases import clipped, counted, day, is_web_address, listed, minute, short_title
from docuclear.base.redaction import hide_tokens
from docuclear.documents.fields import FieldValue, as_text
from docuclear.home.folder import Home
from docuclear.home.ledger.history import History
from docuclear.home.ledger.rows import VersionRow
from docuclear.law.rules.records import Outcome
from docuclear.publishing.alerts.outbox import Notice
from docuclear.publishing.alerts.reversions import repeated_reversions_since, reverted_to
from docuclear.publishing.alerts.text import one_line

Change = Mapping[str, Any]  # a row of the timeline, or of a customer's changes.table
POINTS_KEPT = 8
_UNITS_KEPT = 40
_LONGEST_QUOTE = 100
_IMPORTANT_NOTES = ("→", "Repealed", "Obligation")  # how notes mark a new figure or modal verb, a repeal, and a duty


def stable_id(home: Home, name: str) -> str:
    """The id of a feed or a notice. Changing how any `name` is made would alert people a second time."""
    return uuid.uuid5(uuid.NAMESPACE_URL, f"docuclear:{home.workspace_id}/{name}").urn


def amendment_notice(home: Home, history: History, version: int, changes: Sequence[Change], org_id: str = "") -> Notice:
    if history.versions[version].raw.withdraws:
        return _withdrawal_notice(home, history, history.versions[version], org_id)
    row, reverting_since = history.versions[version], repeated_reversions_since(history, version)
    units = list(dict.fromkeys(change["unit"] or change["citation"] for change in changes))
    kinds = Counter(change["change"] for change in changes)
    counts = ", ".join(f"{kinds[kind]:,} {kind}" for kind in ("added", "changed", "removed") if kinds[kind])
    summary = [f"Version {version} was seen on {minute(row.scraped_at)}: {counts}."]
    if row.raw.effective_on:
        summary.append(f"The publisher dates this text {day(row.raw.effective_on)}.")
    if earlier := reverted_to(history, version):
        summary.append(f"The wording is back to that of version {earlier}.")
    if reverting_since:
        summary.append(f"The page has gone back to earlier wording {version - reverting_since + 2} times in a row.")
    name, url = short_title(one_line(row.raw.title)) or row.source.id, history.source.url
    return Notice(
        id=stable_id(home, f"{org_id}/{history.versions[reverting_since or version].source_ref}"),
        at=row.scraped_at,
        title=f"{name}: {'keeps changing back and forth' if reverting_since else counted(len(changes), 'change')}",
        summary=" ".join(summary),
        points=tuple(map(_point, _most_important(changes))),
        point_count=len(changes),
        units=tuple(clipped(hide_tokens(unit), 80) for unit in units[:_UNITS_KEPT]),
        unit_count=len(units),
        source_id=row.source.id,
        regime=history.source.regime,
        link=quote(url, safe="/:?&=%#+,;") if is_web_address(url) else None,
        is_repeated_reversion=reverting_since is not None,
    )


def _withdrawal_notice(home: Home, history: History, restored: VersionRow, org_id: str) -> Notice:
    wrong = [history.versions[number] for number in range(restored.raw.withdraws or 0, restored.raw.version)]
    return Notice(
        id=stable_id(home, f"{org_id}/{restored.source_ref}"),
        at=restored.scraped_at,
        title=f"{short_title(one_line(restored.raw.title)) or restored.source.id}: changes withdrawn",
        summary=f"Version {wrong[0].raw.version}, seen {minute(wrong[0].scraped_at)}, was accepted by mistake. The"
        " changes reported since then are withdrawn, and the last good text is in force. Any real change among them"
        " is reported again.",
        source_id=restored.source.id,
        regime=history.source.regime,
        withdraws=tuple(stable_id(home, f"{org_id}/{row.source_ref}") for row in wrong if not row.raw.withdraws),
    )


def _most_important(changes: Sequence[Change]) -> list[Change]:
    """Takes one change from each unit before a second from any, so that one long article does not fill the list."""
    ranked, taken = [], Counter[str | None]()
    for change in sorted(changes, key=_importance, reverse=True):
        ranked.append((taken[change["unit"]], change))
        taken[change["unit"]] += 1
    return [change for _, change in sorted(ranked, key=lambda pair: pair[0])[:POINTS_KEPT]]


def _importance(change: Change) -> tuple[bool, ...]:
    note = change["note"] or ""
    is_material, is_binding = change["materiality"] == "material", not change["citation"].startswith("Recital")
    outcomes = [found["outcome"] for found in _findings(change)]
    return (
        "gap" in outcomes,
        bool(outcomes),
        is_material,
        is_binding,
        *(mark in note for mark in _IMPORTANT_NOTES),
        bool(note),
    )


def _findings(change: Change) -> list[Mapping[str, str]]:
    """The customer's findings that the change affects, gaps first, less those whose rules do not apply."""
    touched = (found for found in change.get("findings") or () if found["outcome"] != "not_applicable")
    return sorted(touched, key=lambda found: get_args(Outcome).index(found["outcome"]))


def _point(change: Change) -> str:
    words = [
        f"{clipped(hide_tokens(change['citation']), 80)} {change['change']}.",
        clipped(hide_tokens(change["note"] or _excerpt(change)), 240),
    ]
    if findings := [f"{found['ruleId']} ({found['outcome'].replace('_', ' ')})" for found in _findings(change)]:
        words.append(f"It affects {listed(findings, 2)}.")
    return " ".join(filter(None, words))


def _excerpt(change: Change) -> str:
    delta = json.loads(change["delta"]) if isinstance(change["delta"], str) else change["delta"]
    if "text" not in delta:
        return _field_values(delta)
    spans, quoted = redline_of(delta["text"]), []
    for wanted, label in (("deleted", "Removed"), ("inserted", "Inserted")):
        if words := " … ".join(text.strip() for edit, text in spans if edit == wanted):
            quoted.append(f"{label}: “{clipped(one_line(words), _LONGEST_QUOTE)}”")
    return " ".join(quoted)


def _field_values(delta: Mapping[str, Mapping[str, FieldValue]]) -> str:
    """The values of a record that was added or removed. A heading is left out, as the citation repeats it."""
    steps = ((name, step) for name, step in delta.items() if name not in ("heading", "within"))
    values = ((name, as_text(step["to"]) or as_text(step["from"]) or "") for name, step in steps)
    return "; ".join(f"{name}: {', '.join(value.splitlines())}" for name, value in values)
