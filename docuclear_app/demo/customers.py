"""The demo's fictional customers and their rules."""

from importlib.resources import files

from docuclear.base.files import write_atomically
from docuclear.customers.profiles import Facts, add_customer
from docuclear.home.folder import Home

CUSTOMERS: dict[str, tuple[list[str], Facts]] = {
    "parcel-bots": (
        ["ROBOT-LAW", "ROBOT-GUIDANCE"],
        {"name": "Parcel Bots Ltd (fictional)", "robots": 40, "robots_registered": False, "hours_to_report_injury": 48},
    ),
    "corner-bakery": (["ROBOT-LAW"], {"name": "Corner Bakery (fictional)", "robots": 2, "hours_to_report_injury": 12}),
    "town-council": (["ROBOT-GUIDANCE"], {"name": "Example Town Council (fictional)"}),
}


def add_customers(home: Home) -> None:
    write_atomically(home.rules_folder / "robots.yaml", files(__package__).joinpath("robots.yaml").read_bytes())
    for org_id, (regimes, facts) in CUSTOMERS.items():
        add_customer(home, org_id, regimes, facts)
