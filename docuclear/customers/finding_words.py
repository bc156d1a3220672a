"""How a finding's provisions and start date are put to a person, wherever they are printed."""

from collections import defaultdict

from docuclear.customers.records import Finding


def citations_by_act(finding: Finding) -> list[str]:
    """One line for each act. A regime is no name for it: DUAA's rules cite the Data Protection Act 2018."""
    by_act: dict[str, dict[str, None]] = defaultdict(dict)
    for cite in finding.detail.cites:
        by_act[cite.act_label][cite.citation] = None
    return [f"{act}: {', '.join(citations)}" for act, citations in by_act.items()]


def cited_law(finding: Finding) -> str:
    return "; ".join(citations_by_act(finding))


def inferred_note(reason: str | None) -> str:
    """Sentences to follow a start date. They are empty where the date is the act's own."""
    return f"This date is inferred. {reason}" if reason else ""
