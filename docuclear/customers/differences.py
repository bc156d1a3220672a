"""What is new, resolved or changed between two runs, and why."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from docuclear.customers.records import Difference, Finding, ProfileSnapshot
from docuclear.law.rules.facts import shown


class Differences(NamedTuple):
    new: list[Difference]  # a rule that was not assessed before, or a gap that has opened
    resolved: list[Difference]  # a gap that has closed
    changed: list[Difference]


def differences(
    earlier: Sequence[Finding], later: Sequence[Finding], snapshot: ProfileSnapshot, withdrawn: Set[str] = frozenset()
) -> Differences:
    """`withdrawn` has the sources whose text, as the earlier run had it, was accepted by mistake."""
    found = Differences([], [], [])
    remaining = {finding.rule_id: finding for finding in earlier}
    for after in later:
        before = remaining.pop(after.rule_id, None)
        if before is None:
            found.new.append(Difference(after.rule_id, None, after.outcome, ["the rule had not been assessed"]))
        elif why := list(dict.fromkeys(_causes(before, after, withdrawn))):
            if after.outcome == "gap" != before.outcome:
                group = found.new
            elif before.outcome == "gap" and after.outcome in ("met", "not_applicable"):
                group = found.resolved
            else:
                group = found.changed  # a gap that has become unknown is not resolved
            group.append(Difference(after.rule_id, before.outcome, after.outcome, why))
    for before in remaining.values():
        cause = "the rule was withdrawn" if snapshot.follows(before.regime) else f"{before.regime} is not followed"
        group = found.resolved if before.outcome == "gap" else found.changed
        group.append(Difference(before.rule_id, before.outcome, None, [cause]))
    return found


def _causes(before: Finding, after: Finding, withdrawn: Set[str]) -> Iterator[str]:
    if before.detail.rule != after.detail.rule:
        yield "the rule was edited"
    if before.outcome != after.outcome:
        yield from _causes_of_outcome(before, after)
    earlier = {(cite.act, cite.citation): cite for cite in before.detail.cites}
    for cite in after.detail.cites:
        was = earlier.get((cite.act, cite.citation), cite)
        if (was.wording, was.source_id) != (cite.wording, cite.source_id) and cite.source_id in withdrawn:
            yield f"a text of {cite.act_label} that was accepted by mistake was withdrawn"
        elif was.wording != cite.wording:
            how = "removed" if cite.wording is None else "added" if was.wording is None else "reworded"
            yield f"{cite.full_citation} was {how}" if was.source_id else f"{cite.act_label} was loaded"
        elif was.pin != cite.pin:
            yield f"the rule was pinned to the wording of {cite.full_citation}"
    yield from (f"{evidence.name} was attached" for evidence in after.evidence if evidence not in before.evidence)


def _causes_of_outcome(before: Finding, after: Finding) -> Iterator[str]:
    old, new = before.trace, after.trace
    consulted = {*old.facts_used, *old.facts_missing} & {*new.facts_used, *new.facts_missing}
    changed = [name for name in sorted(consulted) if old.facts_used.get(name) != new.facts_used.get(name)]
    for name in changed:
        yield f"{name}: {shown(old.facts_used.get(name))} → {shown(new.facts_used.get(name))}"
    if old.started != new.started and (not changed or old.applies_from == new.applies_from):
        start = f"{new.applies_from}{', an inferred date' if new.date_inferred else ''}"
        yield f"it applies from {start}" if new.applies_from else "one of its application dates was reached"
