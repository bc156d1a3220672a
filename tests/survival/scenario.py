"""An act, a guidance page, a field tracker, a rule pack and two customers, and what a home holds in the end."""

import difflib
import json
import re

from docuclear import Timeline
from docuclear.base.totaljs.lines import live_lines
from docuclear.customers.layout import CHAINED, customer_ids
from docuclear.customers.profiles import add_customer
from docuclear.home.folder import Home
from docuclear.law.graph.versions import GraphVersions
from docuclear.law.rules.pack_files import pack_files
from tests.driving import watch
from tests.packs import write_pack
from tests.publisher import act, page
from tests.tracking import FEE, fee

EDITIONS = [
    {"act": act(), "guide": page(), "fees": fee(40)},
    {"act": act({"4": "A keeper may sell honey."}), "guide": page(), "fees": fee(52)},
    {
        "act": act({"2": "A keeper must register each hive within 14 days.", "5": "A keeper must mark each queen."}),
        "guide": page("You must inspect each hive every week."),
        "fees": fee(60),
    },
]
_VIEWS = "tracked_entities", "entity_current_state", "entity_changes", "corrections", "noise"
_CLOCK = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|\+00:00)?|(?<=\|)\d{13}(?=\|)")


def set_up(root, address):
    home = Home(root).ensure()
    home.settings_path.write_text("graph_versions_kept = 2\n")  # so that the third edition prunes a store
    watch(home, f"{address}/act")
    watch(home, f"{address}/guide", "guide", "BEES", "guidance")
    home.trackers_folder.mkdir()
    (home.trackers_folder / "fees.yaml").write_text(f"url: {address}/fees\nregime: BEES\n{FEE}")
    for name in pack_files(home):  # the shipped packs would be half of each trial's work
        write_pack(home, f"regime: {name}\nact: Bees Act\nrules: []\n", name)
    write_pack(home)
    add_customer(home, "apiary", ["BEES"], {"hives": 3, "registered": False, "sells": ["honey"]})
    add_customer(home, "orchard", ["BEES"], {"hives": 1, "registered": True})


def contents(root):
    """The ledger, timeline, graph versions and customers' files as lines, with clock times blanked."""
    home = Home(root)
    lines = sorted(f"ledger {line.text}" for line in live_lines(home.ledger.path.read_bytes()))
    for view in _VIEWS:
        rows = Timeline(root).sql(f"FROM {view}").rows()
        lines += sorted(f"{view} {json.dumps(row, default=str)}" for row in rows)
    versions = GraphVersions(home.graph_folder)
    lines += [f"graph {path.read_text()}" for path in sorted(versions.folder.glob("versions/*.json"))]
    lines.append(f"current {versions.current_id}")
    for org_id in customer_ids(home):
        for name in CHAINED:
            own = (home.customers_folder / org_id / name).read_text().splitlines()
            lines += [f"{org_id}/{name} {line}" for line in own]
    return [_CLOCK.sub("TIME", line) for line in lines]


def differences(expected, found):
    return [line for line in difflib.unified_diff(expected, found, n=0, lineterm="") if line[:2] not in "--- +++ @@"]
