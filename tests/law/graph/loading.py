"""Takes sources through the stages up to `graph`, and leaves promotion to the test."""

from docuclear.operations.pipeline.extracted import extract_sources
from docuclear.operations.pipeline.graph import load_sources
from docuclear.operations.pipeline.raw import scrape
from docuclear.operations.pipeline.timeline import record_timelines


def load(home, *source_ids):
    for stage in (scrape, extract_sources, record_timelines, load_sources):
        assert [result.error for result in stage(home, source_ids)] == [None] * len(source_ids)
