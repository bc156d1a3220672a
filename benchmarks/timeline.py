"""Times the timeline among 10 million changes, beside bare DuckDB on the same files. It needs 1 GB of disk.

Give a folder to keep the data in, and a later run starts at the measuring.
"""

import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import duckdb
import lxml.html
import polars as pl
from acts import PAIRS
from timing import real_document, run

from docuclear import Timeline
from docuclear.base.hashing import sha256
from docuclear.documents.wording import tidy
from docuclear.home.check_cache import Check
from docuclear.home.folder import Home
from docuclear.home.ledger.source import Source
from docuclear.law.timeline.manifest import Manifest, ObservedVersion, Store, commit_manifest, read_manifest
from docuclear.law.timeline.parquet import MOST_FILES, extended
from docuclear.law.timeline.schemas import INTERNAL, SCHEMAS
from docuclear.operations.pipeline.timeline import record_timelines
from docuclear.sources.checks.sweep import check_sources
from docuclear.sources.management.registration import add_sources
from docuclear_app.demo.publisher import edition, publishing

TRACKERS, ENTITIES, VERSIONS, CHANGES_A_VERSION = 1000, 1000, 200, 50
CHECKS = 1000
START = datetime(2018, 1, 1, tzinfo=UTC)
ONE = "act-0503"  # has the most files that compaction allows
SINCE = "2025-09-01"
QUERIES = {
    "Count": "SELECT count(*) FROM entity_changes",
    "Group by": "SELECT unit, materiality, count(*) FROM entity_changes GROUP BY ALL ORDER BY ALL",
    "Latest 100": "FROM entity_changes ORDER BY captured_at DESC, id LIMIT 100",
    "Filter on one tracker": f"FROM entity_changes WHERE tracker_id = '{ONE}' ORDER BY seq",
    "Join with the current state": (
        "SELECT kind, count(*) FROM entity_changes JOIN entity_current_state USING (entity_id)"
        f" WHERE captured_at >= '{SINCE}' GROUP BY ALL ORDER BY ALL"
    ),
    "Count of entities": "SELECT count(*) FROM entity_current_state",
}


def real_paragraphs() -> pl.Series:
    page = lxml.html.fromstring(real_document(PAIRS["AI Act"][0]))
    texts = (tidy(paragraph.text_content()) for paragraph in page.iter("p"))
    return pl.Series([json.dumps(text, ensure_ascii=False)[1:-1] for text in texts if 60 < len(text) < 900])


def write_tracker(home: Home, number: int, paragraphs: pl.Series) -> None:
    """A real paragraph for each entity. Each change moves a deadline in it, and starts where the last one ended."""
    tracker_id, chance = f"act-{number:04d}", random.Random(number)
    moments = (START + timedelta(weeks=2 * version, minutes=20 * number) for version in range(VERSIONS + 1))
    observed = tuple(
        ObservedVersion(version, at, at.date(), f"{tracker_id}@{version} sha256:{sha256(chance.randbytes(8))}")
        for version, at in enumerate(moments, start=1)
    )
    article, paragraph = pl.col("entity") // 8 + 1, pl.col("entity") % 8 + 1
    entities = pl.DataFrame({"words": paragraphs.sample(ENTITIES, with_replacement=True, seed=number)})
    entities = entities.with_row_index("entity").with_columns(
        tracker_id=pl.lit(tracker_id),
        entity_id=pl.format(f"{tracker_id}:article-{{}}/{{}}", article, paragraph),
        entity_key=pl.format("article-{}/{}", article, paragraph),
        citation=pl.format("Article {}({})", article, paragraph),
        unit=pl.format("Article {}", article),
    )

    def text(days: pl.Expr) -> pl.Expr:
        return pl.format('"{} It applies after {} days."', "words", days)

    versions = pl.DataFrame(
        [(v.version, v.at, v.effective_on, v.source_ref) for v in observed[1:]],
        schema=["version", "captured_at", "effective_on", "source_ref"],
        orient="row",
    ).with_columns(entity=pl.Series([sorted(chance.sample(range(ENTITIES), CHANGES_A_VERSION)) for _ in observed[1:]]))
    changes = versions.explode("entity").cast({"entity": pl.UInt32}).join(entities, "entity", maintain_order="left")
    changes = changes.with_row_index("seq", offset=1).with_columns(
        days=pl.col("version") + 30, was=(pl.col("version") + 30).shift(fill_value=30).over("entity")
    )
    changes = changes.with_columns(
        id=pl.format(f"{tracker_id}#{{}}", "seq"),
        delta=pl.concat_str(
            pl.lit('{"text":{"from":'), text(pl.col("was")), pl.lit(',"to":'), text(pl.col("days")), pl.lit("}}")
        ),
        materiality=pl.when(pl.col("seq") % 5 == 0).then(pl.lit("notable")).otherwise(pl.lit("material")),
        decided_by=pl.lit("code"),
        note=pl.format("A number changed: {} to {}.", "was", "days"),
        change=pl.lit("changed"),
        is_history=False,
        hidden_as=None,
    )
    latest = changes.group_by("entity").agg(pl.col("days").last(), updated_at=pl.col("captured_at").last())
    state = entities.join(latest, "entity", how="left", maintain_order="left").with_columns(
        pl.col("updated_at").fill_null(observed[0].at),
        fields=pl.concat_str(pl.lit('{"heading":null,"text":'), text(pl.col("days").fill_null(30)), pl.lit("}")),
        kind=pl.lit("paragraph"),
    )
    state = state.with_columns(content_hash=pl.Series([sha256(fields.encode()) for fields in state["fields"]]))
    first_seen = entities.with_columns(
        id="entity_id", workspace_id=pl.lit(home.workspace_id), first_seen_at=pl.lit(observed[0].at)
    )
    folder = home.timeline_folder / tracker_id

    def add(store: Store, listed: tuple[str, ...], rows: pl.DataFrame, commit: int) -> tuple[str, ...]:
        return extended(folder, store, listed, rows.select(SCHEMAS[store].names()).cast(SCHEMAS[store]), commit)

    # As compaction leaves it: one merged file, then a small one for each version since.
    merged_at = VERSIONS + 1 - number % MOST_FILES
    files = add("changes", (), changes.filter(pl.col("version") <= merged_at), merged_at)
    for version in range(merged_at + 1, VERSIONS + 2):
        files = add("changes", files, changes.filter(version=version), version)
    stores = {"entities": add("entities", (), first_seen, 1), "state": add("state", (), state, len(observed))}
    commit_manifest(folder, Manifest(observed, "1", changes.height, observed[-1].at, len(observed), files, **stores))


def write_trackers(home: Home) -> None:
    paragraphs = real_paragraphs()
    for number in range(TRACKERS):
        write_tracker(home, number, paragraphs)
    home.checks.save(Check(folder.name, START, None) for folder in home.timeline_folder.iterdir())


def bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def medians(runs: int, *ways: Callable[[], pl.DataFrame]) -> list[float]:
    """In milliseconds. The ways take turns, so that other load falls on each alike, and they must agree."""
    answers = [way() for way in ways]
    if answers[0].is_empty() or not all(answer.equals(answers[0]) for answer in answers):
        sys.exit(f"the answers are empty or differ: {answers}")
    times: list[list[float]] = [[] for _ in ways]
    for _ in range(runs):
        for way, taken in zip(ways, times, strict=True):
            started = time.perf_counter()
            way()
            taken.append(1000 * (time.perf_counter() - started))
    return [statistics.median(taken) for taken in times]


def bare(files: dict[str, list[str]], sql: str) -> pl.DataFrame:
    """It is handed the list of files, which the product has to read from the manifests."""
    for view, paths in files.items():
        columns = f"* EXCLUDE ({', '.join(INTERNAL)})" if view == "entity_changes" else "*"
        sql = sql.replace(view, f"(SELECT {columns} FROM read_parquet({paths}))")
    with duckdb.connect() as database:
        database.execute("SET TimeZone = 'UTC'")
        return pl.DataFrame(database.sql(sql))


def measure_one_tracker(timeline: Timeline) -> None:
    print("| One tracker | Rows | ms |\n| --- | --- | --- |")
    for name, way in {
        "`query_timeline(tracker)`": partial(timeline.query_timeline, ONE),
        "`history` of a provision": partial(timeline.history, ONE, "Article 6(1)"),
        "`as_of`, a month back": partial(timeline.as_of, ONE, "2025-08-15"),
        "`as_of`, at the baseline": partial(timeline.as_of, ONE, "2018-01-10"),
        "`diff` over a year": partial(timeline.diff, ONE, "2024-01-01", "2025-01-01"),
        "`get_current_state`": partial(timeline.get_current_state, f"{ONE}:article-6/1"),
    }.items():
        print(f"| {name} | {way().height:,} | {medians(21, way)[0]:.0f} |", flush=True)


def measure_all_trackers(home: Home, timeline: Timeline) -> None:
    manifests = {folder: read_manifest(folder) for folder in sorted(home.timeline_folder.iterdir())}
    files = {
        view: [str(folder / name) for folder, manifest in manifests.items() for name in getattr(manifest, store)]
        for view, store in (("entity_changes", "changes"), ("entity_current_state", "state"))
    }
    changes, megabytes = sum(manifest.seq for manifest in manifests.values()), bytes_in(home.timeline_folder) / 1e6
    print(f"\n{changes:,} changes in {len(files['entity_changes']):,} files; the timeline is {megabytes:,.0f} MB.\n")
    ways = {name: (partial(timeline.sql, sql), sql) for name, sql in QUERIES.items()}
    ways["`query_timeline(since=…)`"] = (
        partial(timeline.query_timeline, since=SINCE),
        f"FROM entity_changes WHERE captured_at >= '{SINCE}' ORDER BY captured_at, tracker_id, seq",
    )
    print("| All trackers | DocuClear, ms | Bare DuckDB, ms | Ratio |\n| --- | --- | --- | --- |")
    for name, (way, sql) in ways.items():
        ours, theirs = medians(5, way, partial(bare, files, sql))
        print(f"| {name} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.2f} |", flush=True)


def measure_unchanged_checks(home: Home) -> None:
    pages = edition("first")
    first = pages["act.xml"]
    with publishing(pages) as address:
        add_sources(home, [Source("act", "ROBOT-LAW", "legislation", f"{address}/act.xml")])
        run("--home", home.root, "sync")
        before = bytes_in(home.timeline_folder)
        for number in range(CHECKS):
            pages["act.xml"] = first + b"\n" * (number // 2)  # every other check gets the same words in new bytes
            if [result.outcome for result in check_sources(home)] != ["unchanged"]:
                sys.exit("a check did not find the act unchanged")
            home.staged_versions.move_to_ledger(home.ledger)
            record_timelines(home, ["act"])
    print(f"\n{CHECKS:,} unchanged checks add {bytes_in(home.timeline_folder) - before} bytes to the timeline.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        large = Home(sys.argv[1] if sys.argv[1:] else Path(scratch, "large")).ensure()
        if not large.timeline_folder.exists():
            write_trackers(large)
        measure_one_tracker(Timeline(large.root))
        measure_all_trackers(large, Timeline(large.root))
        measure_unchanged_checks(Home(Path(scratch, "small")).ensure())
