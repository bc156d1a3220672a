"""What is shown to an auditor: the trace of a finding, the check of a customer's files, and the signed bundle."""

from pathlib import Path

from msgspec import Struct, field

from docuclear.base.errors import describe_error
from docuclear.customers.activity import record_outside_chain
from docuclear.customers.explanation import CitedProvision, Explanation, explain
from docuclear.customers.source_health import lapse_sentences, lapses_behind
from docuclear.customers.verification import verify_customers
from docuclear.home.folder import Home
from docuclear.operations.pipeline.customer_health import lapses_of
from docuclear.sources.management.lapses import SourceLapse

__all__ = [
    "BundleVerification",
    "CitedProvision",
    "ExplainedFinding",
    "Explanation",
    "ExportedBundle",
    "Verification",
    "explain_finding",
    "export_bundle",
    "verify_bundle",
    "verify_folders",
]


class ExplainedFinding(Struct, frozen=True):
    explanation: Explanation
    source_lapses: list[SourceLapse]
    warnings: list[str]


class Verification(Struct, frozen=True):
    ok: bool
    problems: list[str]  # each starts with its file


class BundleVerification(Verification, frozen=True):
    key: str  # the fingerprint of the key that signed it
    warnings: list[str]


class ExportedBundle(Struct, frozen=True):
    org_id: str = field(name="orgId")
    path: str
    sha256: str
    key: str  # the fingerprint of the signing key
    warnings: list[str]


def explain_finding(
    home: Home, org_id: str, rule_id: str, *, run: int | None = None, system: str | None = None
) -> ExplainedFinding:
    """Traces a finding of the latest run, or of `run`, to the bytes that the publisher served."""
    found = explain(home, org_id, rule_id, run, system)
    lapses = lapses_behind(found.finding, lapses_of(home, org_id, [found.finding]))
    return ExplainedFinding(found, lapses, lapse_sentences(lapses))


def verify_folders(home: Home, org_id: str | None = None) -> Verification:
    """Finds any line that was edited, removed, moved or added, in one customer's files or in everyone's."""
    problems = verify_customers(home, None if org_id is None else [org_id])
    return Verification(not problems, problems)


def verify_bundle(path: Path, *, key: str | None = None) -> BundleVerification:
    """Needs no home. `key` is the fingerprint of the key that must have signed it."""
    from docuclear.publishing.audit import bundle

    checked = bundle.verify_bundle(path, key)
    warnings = [
        f"Private addresses were taken out of {name}. The signature covers those lines, and the chain does not."
        for name in checked.redacted
    ]
    return BundleVerification(not checked.problems, checked.problems, checked.key, warnings)


def export_bundle(home: Home, org_id: str, *, out: Path | None = None, actor: str) -> ExportedBundle:
    """Writes a signed bundle to `out`, a file or a folder. By default it goes in the customer's own folder."""
    from docuclear.publishing.audit import export

    exported = export.export_bundle(home := home.acting_as(actor), org_id, out)
    warnings = lapse_sentences(lapses_of(home, org_id))
    try:
        record_outside_chain(home, org_id, "export", sha256=exported.sha256)
    except OSError as error:  # an auditor may work from a read-only copy of the home
        warnings.append(f"The export was not recorded in the folder of {org_id}. {describe_error(error)}")
    return ExportedBundle(org_id, str(exported.path), exported.sha256, exported.key, warnings)
