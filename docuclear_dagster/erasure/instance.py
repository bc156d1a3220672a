"""What an erasure asks of an instance. It can be run again after a crash, and waits for no run."""

import re
import shutil
from pathlib import Path

from docuclear.home.folder import Home
from docuclear_dagster.instance import open_instance
from docuclear_dagster.instance_claim import may_hold_org_ids
from docuclear_dagster.instance_damage import SET_ASIDE, damaged_files


def forget_customer(home: Home, folder: Path, org_id: str) -> int:
    """Returns how many runs, records and files went."""
    if not may_hold_org_ids(folder):
        if damaged_files(folder):
            open_instance(home, folder).dispose()
        return 0
    from docuclear_dagster.erasure.history import delete_history
    from docuclear_dagster.erasure.leftovers import file_mentions

    # A whole id, so that org1 is not found in org10. In JSON, one at the start of a line follows the n of "\n".
    id_pattern = re.compile(rf"(?:(?<![\w-])|(?<=\\n)){re.escape(org_id)}(?![\w-])")
    with open_instance(home, folder, thorough=True) as instance:
        count = delete_history(instance, folder, org_id, id_pattern)
    # A damaged store cannot be edited, and in its raw pages an id runs on into the next cell.
    if any(file_mentions(path, re.compile(re.escape(org_id))) for path in (folder / SET_ASIDE).rglob("*")):
        shutil.rmtree(folder / SET_ASIDE)
        count += 1
    return count
