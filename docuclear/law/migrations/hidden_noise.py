"""Finds the sources in which the first release hid changes as noise.

Those changes are shown now, and whoever was not told of them is told once.
"""

from docuclear.home.decisions import decisions_of
from docuclear.home.folder import Home

# It is stored with customers' assessments, and compared with what is stored, so its wording must not change.
REASON_TO_ASSESS = "changes that were hidden as noise are now shown"


def sources_with_hidden_noise(home: Home) -> set[str]:
    """Later rulings record a `materiality`. A ruling of noise without one hid its change."""
    rulings = (entry["detail"] for entry in decisions_of(home, "ruling"))
    hiding = (ruling for ruling in rulings if ruling["ruling"] == "noise" and "materiality" not in ruling)
    return {ruling["source_ref"].partition("@")[0] for ruling in hiding}
