"""`customer coverage`, and how the other commands say what was not assessed."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docuclear.base.phrases import clipped
from docuclear_app.cli.context import open_home
from docuclear_app.cli.finding_output import print_health_warnings
from docuclear_app.cli.output import AsJson, OrgId, print_indented, print_json, report_export, say, styled

if TYPE_CHECKING:
    from docuclear.api.coverage import Coverage, SuggestedRegime, TextCoverage

_LONGEST_DUTY = 200


def coverage(
    context: typer.Context,
    org_id: OrgId,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write them to a .csv, .tsv or .xlsx file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say what was not assessed. It lists the duties that bind the customer and that no rule covers."""
    from docuclear.api.coverage import export_coverage, read_coverage

    home = open_home(context)
    result = export_coverage(home, org_id, out) if out else read_coverage(home, org_id)
    print_health_warnings(result.warnings, result.blocked_by)
    found = result.coverage
    if out:
        report_export(out, found.uncovered_duties or 0, as_json)
    elif as_json:
        print_json(found)
    else:
        say(f"{org_id}, run {found.run}.")
        for text in found.texts:
            _print_text(text)
        print_not_assessed(org_id, found, points_to_list=False)


def print_not_assessed(org_id: str, coverage: "Coverage | None", *, points_to_list: bool = True) -> None:
    from docuclear.api.coverage import not_assessed_sentences

    if coverage is None:
        return
    if lines := not_assessed_sentences(coverage):
        if points_to_list and (coverage.uncovered_duties or coverage.texts_undecided):
            lines.append(f"Run `docuclear customer coverage {org_id}` for the details.")
        say("")
        print_indented(styled("NOT ASSESSED", "bold yellow"), 0)
        for line in lines:
            print_indented(styled(line, ""), 2)
    print_suggestions(org_id, coverage.suggested_regimes)


def print_suggestions(org_id: str, suggestions: Sequence["SuggestedRegime"]) -> None:
    from docuclear.api.coverage import suggestion_sentence

    shown, asked = [s for s in suggestions if s.reason], [s for s in suggestions if not s.reason]
    if shown or asked:
        say("")
        print_indented(styled("OTHER REGIMES", "bold yellow"), 0)
    for suggested in shown:
        print_indented(styled(suggestion_sentence(suggested), ""), 2)
    for suggested in asked:
        print_indented(styled(f"{suggested.regime} may apply. Needs: {', '.join(suggested.questions)}", ""), 2)
    if shown:
        print_indented(
            styled(f"To follow one, run `docuclear customer set {org_id} --regime` with all its regimes.", ""), 2
        )


def _print_text(text: "TextCoverage") -> None:
    from docuclear.api.coverage import duty_count

    if text.duties is None:
        counts = "cannot tell which duties bind it"
    else:
        counts = (
            f"no rule covers {len(text.uncovered):,} of {duty_count(text.duties)}" if text.duties else "no duty found"
        )
    say("")
    print_indented(styled(f"{text.title} ({text.source_id}): {counts}", "bold"), 0)
    if text.doubt:
        print_indented(styled(text.doubt, "yellow"), 2)
    for (unit, heading), duties in groupby(text.uncovered, key=lambda duty: (duty.unit, duty.heading)):
        print_indented(styled(": ".join(filter(None, (unit, heading))), "cyan"), 2)
        for duty in duties:
            perhaps = "" if duty.is_certain else " (may bind it)"
            print_indented(styled(f"{duty.citation}{perhaps}  {clipped(duty.text, _LONGEST_DUTY)}", ""), 4)
