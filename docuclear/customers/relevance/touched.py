"""What a customer's findings add to a rating. A pack's rules know facts that the act's wording cannot show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from docuclear.analysis.application.days import written_day
from docuclear.customers.records import Finding, Relevance, TouchedFinding

RANK = {"none": 0, "unknown": 1, "know": 2, "act": 3}


class WordingRating(NamedTuple):
    """A change as its wording alone rates it, for one set of roles."""

    relevance: Relevance
    may_alter_duty: bool = False  # its substance changed, and not only in what others must do
    concerns_others: bool = False  # plainly


def with_findings(
    rating: WordingRating,
    touched: Sequence[TouchedFinding],
    findings: Mapping[tuple[str, str | None], Finding],
    duty_rules: frozenset[str],
) -> Relevance:
    """`duty_rules` are the rules that cite the changed provision for their duty, and not only for its date."""
    relevance = rating.relevance
    live = [touch for touch in touched if touch.outcome != "not_applicable"]
    if moved := next((touch.moved_start for touch in live if touch.moved_start), None):
        return Relevance(
            "act", f"A duty of yours now starts on {written_day(moved.after)}, not {written_day(moved.before)}."
        )
    citing = [touch for touch in touched if touch.via is None and touch.rule_id in duty_rules]
    if relevance.level == "act" and citing and all(touch.outcome == "not_applicable" for touch in citing):
        return Relevance(
            "know", "It changes a duty of your role, but one that your profile says does not arise for you."
        )
    if rating.concerns_others:
        live = [touch for touch in live if touch.via is None]
    certain = [touch for touch in live if (f := findings.get((touch.rule_id, touch.system))) and f.trace.applies.value]
    if relevance.level != "act" and rating.may_alter_duty and (hit := [t for t in certain if t in citing]):
        return Relevance("act", f"It changes your duty “{findings[hit[0].rule_id, hit[0].system].detail.title}”.")
    if certain and RANK[relevance.level] < RANK["know"]:
        if term := next((touch.term for touch in certain if touch.term), None):
            return Relevance("know", f"It changes the meaning of “{term}”, which a rule that applies to you uses.")
        return Relevance("know", "It changes a provision on which a rule that applies to you rests.")
    if live and relevance.level == "none":
        open_findings = filter(None, (findings.get((touch.rule_id, touch.system)) for touch in live))
        missing = next((finding.trace.facts_needed[0] for finding in open_findings if finding.trace.facts_needed), None)
        lacks = f", and your profile lacks the fact {missing}" if missing else ""
        return Relevance("unknown", f"It changes a provision of a rule that may apply to you{lacks}.")
    return relevance
