"""Changes that the first release hid as noise. They are in sight now, and whoever was not told of them is told once."""

from docuclear.home.decisions import decisions_of
from docuclear.home.folder import Home

REASON_TO_ASSESS = "changes that were hidden as noise are now shown"


def sources_once_hidden(home: Home) -> set[str]:
    """A ruling that only lowered its change says to what."""
    rulings = (entry["detail"] for entry in decisions_of(home, "ruling"))
    hiding = (ruling for ruling in rulings if ruling["ruling"] == "noise" and "materiality" not in ruling)
    return {ruling["source_ref"].partition("@")[0] for ruling in hiding}
