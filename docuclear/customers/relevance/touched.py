"""What a customer's findings add to a rating. A pack's rules know facts that the act's wording cannot show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from docuclear.base.phrases import day
from docuclear.customers.records import Finding, Relevance, TouchedFinding

RANK = {"none": 0, "unknown": 1, "know": 2, "act": 3}
_SEVERAL = "It changes several of your duties."


class WordingRating(NamedTuple):
    """A change as its wording alone rates it, for one set of roles."""

    relevance: Relevance
    may_alter_duty: bool = False  # its substance changed, and not only in what others must do
    concerns_others: bool = False  # plainly
    is_for_some: bool = False  # a duty for only some of those with the role, which no fact tells apart
    is_settled: bool = False  # the customer listed its roles, so a pack's unanswered questions raise no doubt
    heads: tuple[str, ...] = ()  # for a bare heading, the keys of the changed provisions under it


def with_findings(
    rating: WordingRating,
    touched: Sequence[TouchedFinding],
    findings: Mapping[tuple[str, str | None], Finding],
    duty_rules: frozenset[str],
) -> Relevance:
    """`duty_rules` are the rules that cite the changed provision for their duty, and not only for its date."""
    relevance = rating.relevance
    citing = [touch for touch in touched if touch.via is None and touch.rule_id in duty_rules]
    if relevance.level == "act" and citing and all(_is_ruled_out(touch, findings) for touch in citing):
        relevance = Relevance("know", "It changes a duty of your role that, on your answers, does not arise for you.")
    live = {
        touch: finding
        for touch in touched
        if touch.outcome != "not_applicable" and (finding := findings.get(touch.key))
        if touch.via is None or touch.moved_start or not rating.concerns_others
    }
    certain = {touch: finding for touch, finding in live.items() if finding.trace.applies.value}
    if moved := next(filter(None, (touch.moved_start for touch in certain)), None):
        now, before = day(moved.after), day(moved.before)
        return Relevance("act", f"A duty of yours now starts on {now}, not {before}.")
    titles = sorted({finding.detail.title for touch, finding in certain.items() if touch in citing})
    if titles and rating.may_alter_duty and relevance.level != "act":
        return Relevance("act", f"It changes your duty “{titles[0]}”." if len(titles) == 1 else _SEVERAL)
    if certain and RANK[relevance.level] < RANK["know"] and not rating.is_for_some:
        if term := next(filter(None, (touch.term for touch in certain)), None):
            return Relevance("know", f"It changes the meaning of “{term}”, which a rule that applies to you uses.")
        return Relevance("know", "It changes a provision on which a rule that applies to you rests.")
    if live and relevance.level == "none" and not rating.is_settled:
        missing = next((finding.trace.facts_needed[0] for finding in live.values() if finding.trace.facts_needed), None)
        lacks = f", and your profile does not say whether it does (missing: {missing})" if missing else ""
        return Relevance("unknown", f"It changes a provision of a rule that may apply to you{lacks}.")
    return relevance


def _is_ruled_out(touch: TouchedFinding, findings: Mapping[tuple[str, str | None], Finding]) -> bool:
    """A rule that needs review was written for the old wording, so it cannot say whom the new wording spares."""
    finding = findings.get(touch.key)
    return touch.outcome == "not_applicable" and finding is not None and not finding.needs_review
