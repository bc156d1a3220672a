"""Ways to drive the product: stage by stage in this process, or through the command."""

import json
import subprocess
import sys
from pathlib import Path

from docuclear.graph.promotion import promote
from docuclear.ledger.source import Source
from docuclear.pipeline.backlog import customers_behind, sources_behind
from docuclear.pipeline.customers import update_customers
from docuclear.pipeline.extracted import extract_sources
from docuclear.pipeline.graph import load_sources
from docuclear.pipeline.raw import scrape
from docuclear.pipeline.timeline import record_timelines
from docuclear.sources.registration import add_sources
from docuclear.sources.rounds import check_sources
from docuclear.sources.trackers import FieldTrackers

COMMAND = Path(sys.executable).with_name("docuclear")
STAGES = (scrape, extract_sources, record_timelines, load_sources)


def watch(home, url, source_id="bees", regime="BEES", source_type="legislation"):
    add_sources(home, [Source(source_id, regime, source_type, str(url))])


def check(home):
    FieldTrackers(home).register()
    outcomes = {verdict.source.id: verdict.outcome for verdict in check_sources(home)}
    home.sightings.admit(home.ledger)
    return outcomes


def work(home):
    source_ids = sources_behind(home)
    for stage in STAGES:
        source_ids = [result.id for result in stage(home, source_ids) if not result.error]
    promote(home)
    update_customers(home, customers_behind(home))


def sync(home):
    outcomes = check(home)
    work(home)
    return outcomes


def statuses(home, source_id="bees"):
    return [row.status for row in home.ledger.read().sources[source_id].in_order]


def snapshot(folder):
    """Every file's bytes, less those that record only when something ran."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {p: p.read_bytes() for p in files if not {"locks", "dagster", "checks.sqlite"} & set(p.parts)}


class Command:
    def __init__(self, home, program=COMMAND, cwd=None):
        self.home, self.program, self.cwd = home, program, cwd

    def __call__(self, *arguments, status=0):
        command = [self.program, *(["--home", self.home] if self.home else []), *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, cwd=self.cwd, timeout=300)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def json(self, *arguments, status=0):
        return json.loads(self(*arguments, "--json", status=status).stdout)

    def add(self, url, source_id="bees", regime="BEES", source_type="legislation", status=0):
        return self("add", url, "--id", source_id, "--regime", regime, "--type", source_type, status=status)
