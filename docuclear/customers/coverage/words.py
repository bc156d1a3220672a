"""What was not assessed, in words that suit both the team and the customer."""

from docuclear.base.phrases import counted, listed
from docuclear.customers.coverage.records import Coverage, SuggestedRegime

_NAMED = 6


def not_assessed_sentences(coverage: Coverage | None) -> list[str]:
    """None is a run of an earlier release."""
    if coverage is None:
        return []
    sentences = []
    if regimes := coverage.regimes_without_rules:
        sentences.append(f"No rules are written for {listed(regimes, _NAMED)}, so nothing was assessed there.")
    sentences += not_loaded_sentences(coverage)
    if coverage.duties and coverage.uncovered_duties:
        count = f"{coverage.uncovered_duties:,} of the {duty_count(coverage.duties)}"
        share = percentage(coverage.uncovered_duties, coverage.duties)
        sentences.append(
            f"No rule covers {count} ({share}) in the loaded legislation that bind this organisation, or may."
        )
    if coverage.texts_undecided:
        texts = counted(coverage.texts_undecided, "text")
        sentences.append(f"DocuClear cannot tell how many duties in {texts} bind this organisation and have no rule.")
    return sentences


def not_loaded_sentences(coverage: Coverage) -> list[str]:
    """The part that bears on changes as well as on findings."""
    sentences = []
    if regimes := coverage.regimes_without_sources:
        sentences.append(f"No text is loaded for {listed(regimes, _NAMED)}, so changes there may go unseen.")
    if acts := coverage.acts_not_loaded:
        cited = f"The rules cite {counted(len(acts), 'text')} that {'are' if acts[1:] else 'is'} not loaded"
        sentences.append(f"{cited}, whose changes go unseen and whose duties are not counted: {'; '.join(acts)}.")
    return sentences


def not_assessed_in_brief(coverage: Coverage | None) -> str:
    """Counts alone, so that Dagster may hold it. It is empty where there is nothing to say."""
    if coverage is None:
        return ""
    counts = {
        "regime with no rules": len(coverage.regimes_without_rules),
        "regime with no text": len(coverage.regimes_without_sources),
        "act not loaded": len(coverage.acts_not_loaded),
    }
    parts = [counted(count, name.split()[0]) + name[name.index(" ") :] for name, count in counts.items() if count]
    if coverage.duties and coverage.uncovered_duties:
        parts.append(f"{percentage(coverage.uncovered_duties, coverage.duties)} of the duties found")
    if coverage.texts_undecided:
        parts.append(f"cannot tell for {counted(coverage.texts_undecided, 'text')}")
    return ", ".join(parts)


def uncovered_share(coverage: Coverage | None) -> str:
    """For a table's cell. "+" marks a share that leaves out a regime or a text."""
    if coverage is None or coverage.duties is None:
        return "cannot tell"
    left_out = coverage.regimes_without_rules, coverage.regimes_without_sources, coverage.acts_not_loaded
    is_partial = any(left_out) or coverage.texts_undecided > 0
    return percentage(coverage.uncovered_duties or 0, coverage.duties or 1) + "+" * is_partial


def suggestion_sentence(suggested: SuggestedRegime) -> str:
    if suggested.reason:
        return f"{suggested.regime} is not followed, and probably should be. {suggested.reason}"
    return f"{suggested.regime} is not followed, and may apply. {' '.join(suggested.questions.values())}"


def duty_count(count: int) -> str:
    return "1 duty" if count == 1 else f"{count:,} duties"


def percentage(part: int, whole: int) -> str:
    """It is never rounded to none or to all."""
    share = round(100 * part / whole)
    return f"{share if part in (0, whole) else min(max(share, 1), 99)}%"
