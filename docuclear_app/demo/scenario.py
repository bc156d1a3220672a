"""The demo's home: its sources, its tracker, its fictional customers and their rules."""

import tempfile
from importlib.resources import files
from pathlib import Path

from docuclear.api.customers import add_customer
from docuclear.api.homes import Home
from docuclear.api.sources import add_source, create_home
from docuclear.base.errors import InputError
from docuclear.base.files import write_atomically

CUSTOMERS: dict[str, tuple[list[str], dict[str, str | int | bool]]] = {
    "parcel-bots": (
        ["ROBOT-LAW", "ROBOT-GUIDANCE"],
        {"name": "Parcel Bots Ltd (fictional)", "robots": 40, "robots_registered": False, "hours_to_report_injury": 48},
    ),
    "corner-bakery": (["ROBOT-LAW"], {"name": "Corner Bakery (fictional)", "robots": 2, "hours_to_report_injury": 12}),
    "town-council": (["ROBOT-GUIDANCE"], {"name": "Example Town Council (fictional)"}),
}
_SOURCES = (
    ("act.xml", "robots-act", "ROBOT-LAW", "legislation"),
    ("guidance.html", "robots-guidance", "ROBOT-GUIDANCE", "guidance"),
)
_TRACKER = """url: {address}/fees.json
title: Registration fees (fictional)
regime: ROBOT-FEES
fields:
  fee: {{select: $.per_robot, type: number, material: {{delta: 5}}}}
"""
_SETTINGS = (
    "# The demo's publisher stops when the demo ends, so there is nothing to check.\ncheck_every_minutes = 1_000_000\n"
)


def create_demo_home(folder: Path | None, address: str, actor: str) -> Home:
    """A new home, in a temporary folder if none is given, that watches the publisher at `address`."""
    home = Home(folder or tempfile.mkdtemp(prefix="docuclear-demo-"))
    if home.exists or home.has_customers or any(map(Path.exists, (home.data, home.settings_path, home.rules_folder))):
        raise InputError(f"{home.root} holds data already. Give the demo a new folder, or leave out --home.")
    create_home(home, actor=actor)
    write_atomically(home.settings_path, _SETTINGS.encode())
    write_atomically(home.trackers_folder / "robots-fees.yaml", _TRACKER.format(address=address).encode())
    write_atomically(home.rules_folder / "robots.yaml", files(__package__).joinpath("robots.yaml").read_bytes())
    for page, source_id, regime, source_type in _SOURCES:
        add_source(home, f"{address}/{page}", source_id=source_id, regime=regime, source_type=source_type, actor=actor)
    for org_id, (regimes, facts) in CUSTOMERS.items():
        add_customer(home, org_id, regimes, facts, actor=actor)
    return home
