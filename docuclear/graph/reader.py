"""The graph for notebooks and programs."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

import polars as pl
from surrealdb import RecordID

from docuclear.errors import InputError
from docuclear.extraction.records import Modality
from docuclear.extraction.vocabulary import singular
from docuclear.graph.engine import Snapshot
from docuclear.graph.promotion import sealed_store
from docuclear.graph.versions import GraphVersions
from docuclear.home import Home, Location

_TEXTS = pl.List(pl.String)
_OBLIGATIONS = pl.Schema(
    {
        **dict.fromkeys(("source_id", "citation", "actor", "modality", "action"), pl.String()),
        "conditions": _TEXTS,
        "exceptions": _TEXTS,
        "deadline": pl.String(),
        "quote": pl.String(),
    }
)
_REFERENCES = pl.Schema(dict.fromkeys(("source_id", "citation", "text", "target_source_id", "target"), pl.String()))


class Graph:
    """One sealed version of a home's graph: the current one, unless another is named. Answers are polars frames."""

    def __init__(self, home: Location = None, version: int | None = None) -> None:
        opened = Home.open(home)
        versions = GraphVersions(opened.graph_folder)
        if not versions.current_id:
            raise InputError(f"{opened.root} has no graph yet: add a source and run `docuclear sync`")
        self._version = versions.get(versions.current_id if version is None else version)
        store = sealed_store(opened, self._version)
        self._engine = _engine(store, self._version.sealed_at)

    @property
    def version(self) -> int:
        return self._version.id

    def obligations(
        self, actor: str | None = None, *, source_id: str | None = None, modality: str | None = None
    ) -> pl.DataFrame:
        """What an actor must, must not, may or should do, in the order of the text."""
        sources = self._source_ids(source_id)
        modality = modality and " ".join(modality.lower().replace("shall", "must").split())
        if modality not in (None, *get_args(Modality)):
            raise InputError(f"{modality!r} is not a modality: use one of {', '.join(get_args(Modality))}")
        if actor is None:
            rows = self._engine.query("SELECT * FROM Obligation WHERE source_id IN $sources", sources=sources)
        else:
            actors = self._actors(actor, sources)
            rows = self._engine.query(
                "SELECT * FROM array::distinct(array::flatten(SELECT VALUE <-binds<-Obligation FROM $actors))",
                actors=actors,
            )
        return _frame([row for row in rows if modality in (None, row["modality"])], _OBLIGATIONS)

    def references_to(self, citation: str, *, source_id: str | None = None) -> pl.DataFrame:
        """The provisions, outside the cited one, that refer to it or to anything that it holds."""
        targets = self._with_descendants(self._cited(citation, source_id))
        rows = self._engine.query(
            """SELECT in AS origin, in.source_id AS source_id, in.citation AS citation, in.position AS position, text,
                      out.source_id AS target_source_id, out.citation AS target
               FROM array::flatten(SELECT VALUE <-`references` FROM $targets) ORDER BY target, text""",
            targets=targets,
        )
        inside = {target.id for target in targets}
        return _frame([row for row in rows if row["origin"].id not in inside], _REFERENCES)

    def _source_ids(self, source_id: str | None) -> list[str]:
        known = [member.source.id for member in self._version.members]
        if source_id is not None and source_id not in known:
            raise InputError(f"graph version {self.version} has no source {source_id!r}: see `docuclear status`")
        return known if source_id is None else [source_id]

    def _actors(self, actor: str, sources: list[str]) -> list[RecordID]:
        """An empty answer would read as "no duties", so a name that no obligation uses is an error."""
        known = self._engine.query("SELECT id, name FROM Actor WHERE source_id IN $sources", sources=sources)
        if found := [row["id"] for row in known if _plain_name(row["name"]) == _plain_name(actor)]:
            return found
        names = sorted({row["name"] for row in known})
        close = get_close_matches(_plain_name(actor), names, cutoff=0.5) or names[:10]
        raise InputError(f"no obligation names {actor!r} as its actor: try {', '.join(close) or 'another source'}")

    def _cited(self, citation: str, source_id: str | None) -> list[RecordID]:
        found: list[RecordID] = self._engine.query(
            """SELECT VALUE id FROM LegalProvision
               WHERE string::replace(string::lowercase(citation), ' ', '') = $citation AND source_id IN $sources""",
            citation="".join(citation.lower().split()),
            sources=self._source_ids(source_id),
        )
        if not found:
            raise InputError(f"no provision is cited as {citation!r}: write it like 'Article 6(1)' or 'section 3'")
        return found

    def _with_descendants(self, level: list[RecordID]) -> list[RecordID]:
        found = []
        while level:
            found += level
            level = self._engine.query("array::flatten(SELECT VALUE ->contains->LegalProvision FROM $ids)", ids=level)
        return found


@lru_cache(maxsize=8)
def _engine(store: Path, _sealed_at: object) -> Snapshot:
    """Shared, because each opening of a store leaks threads. The time tells apart two homes made at one path."""
    return Snapshot(store)


def _plain_name(name: str) -> str:
    return " ".join(singular(word) for word in name.lower().split() if word not in ("a", "an", "the"))


def _frame(rows: Sequence[dict[str, Any]], schema: pl.Schema) -> pl.DataFrame:
    ordered = sorted(rows, key=lambda row: (row["source_id"], row["position"]))
    return pl.DataFrame([{name: row.get(name) for name in schema} for row in ordered], schema=schema)
