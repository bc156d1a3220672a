"""The graph for notebooks and programs."""

from collections.abc import Iterable
from typing import Any, get_args

import polars as pl

from docuclear.errors import InputError, StoreError
from docuclear.extraction.linking import Link
from docuclear.extraction.records import Extraction, Modality
from docuclear.graph import walks
from docuclear.graph.engine import Engine
from docuclear.graph.links import unresolved_among
from docuclear.graph.promotion import open_version
from docuclear.graph.shape import provision_id, rows_of
from docuclear.graph.versions import GraphVersion, GraphVersions
from docuclear.home import Home, Location


def _schema(names: str, **other_types: pl.DataType) -> pl.Schema:
    return pl.Schema({name: other_types.get(name, pl.String()) for name in names.split()})


_TEXTS = pl.List(pl.String)
_PROVISIONS = _schema(
    "key parent kind citation heading text repealed unit label after_line amended_by",
    repealed=pl.Boolean(),
    after_line=pl.Int64(),
    amended_by=_TEXTS,
)
_OBLIGATIONS = _schema(
    "source_id citation actor modality action conditions exceptions deadline quote",
    conditions=_TEXTS,
    exceptions=_TEXTS,
)
_REFERENCES = _schema("source_id citation text target_source_id target")
_OUTGOING = _schema("source_id citation text target_source_id target act")
_RULES = _schema(
    "rule_id pack regime title citations applies_when applies_from met_when severity recommendation review_reasons",
    citations=_TEXTS,
    applies_from=pl.List(pl.Struct({"date": pl.String, "when": pl.String})),
    review_reasons=_TEXTS,
)
_DEPENDANTS = _schema("source_id citation text target_source_id target relation depth", depth=pl.Int64())


class Graph:
    """One sealed version of a home's graph: the current one, unless another is named. Answers are polars frames."""

    def __init__(self, home: Location = None, version: int | None = None) -> None:
        opened = Home.open(home)
        versions = GraphVersions(opened.graph_folder)
        if not versions.current_id:
            raise InputError(f"{opened.root} has no graph yet: add a source and run `docuclear sync`")
        self._archive = opened.archive
        self._version = versions.get(versions.current_id if version is None else version)
        self._engine = _Reopening(opened, self._version)

    @property
    def version(self) -> int:
        return self._version.id

    def provisions(self, source_id: str, citation: str | None = None) -> pl.DataFrame:
        """A source's provisions in document order, or the cited one and all that it holds."""
        return _frame(self._provisions(source_id, citation), _PROVISIONS)

    def obligations(
        self, actor: str | None = None, *, source_id: str | None = None, modality: str | None = None
    ) -> pl.DataFrame:
        """What an actor must, must not, may or should do, in the order of the text."""
        self._known(source_id)
        modality = modality and " ".join(modality.lower().replace("shall", "must").replace("-", " ").split())
        if modality not in (None, *get_args(Modality)):
            raise InputError(f"{modality!r} is not a modality: use one of {', '.join(get_args(Modality))}")
        if actor is None:
            rows = self._engine.query("SELECT * FROM $rows", rows=rows_of("Obligation", source_id))
        else:
            bound = walks.step(self._engine, walks.actors_named(self._engine, actor, source_id), "<-binds<-Obligation")
            rows = self._engine.query("SELECT * FROM $ids", ids=bound)
        return _frame((row for row in rows if modality in (None, row["modality"])), _OBLIGATIONS)

    def references_to(self, citation: str, *, source_id: str | None = None) -> pl.DataFrame:
        """The provisions of any source, outside the cited one, that refer to it or to anything that it holds."""
        targets = walks.with_descendants(self._engine, walks.cited(self._engine, citation, self._known(source_id)))
        inside = {target.id for target in targets}
        return _frame((r for r in walks.referrers(self._engine, targets) if r["id"].id not in inside), _REFERENCES)

    def references_from(self, source_id: str, citation: str | None = None) -> pl.DataFrame:
        """What a source, or one provision, refers to. An unresolved reference has a null `target_source_id`."""
        positions = {row["key"]: row["position"] for row in self._provisions(source_id, citation)}
        rows = self._engine.query(
            """SELECT in.source_id AS source_id, in.citation AS citation, in.position AS position, text, act,
                      out.source_id AS target_source_id, out.citation AS target, out.position AS target_position
               FROM array::flatten(SELECT VALUE ->`references` FROM $ids) ORDER BY target_source_id, target_position""",
            ids=[provision_id(source_id, key) for key in positions],
        )
        links = [k for k in self._archive.get_record(self._version.links, list[Link]) if k.source_id == source_id]
        extraction = self._archive.get_record(self._version.member(source_id).extraction, Extraction)
        for found in unresolved_among(extraction.references, links):
            if found.provision in positions:
                place = {"source_id": source_id, "citation": found.citation, "position": positions[found.provision]}
                rows.append({**place, "text": found.text, "target": found.target_citation, "act": found.act})
        return _frame(rows, _OUTGOING)

    def impact(self, source_id: str, citation: str, *, depth: int = 2) -> pl.DataFrame:
        """What depends on a provision, in any source, up to `depth` references away. The nearest come first."""
        provisions = walks.cited(self._engine, citation, self._known(source_id))
        return _frame(walks.dependants(self._engine, provisions, depth), _DEPENDANTS).sort("depth", maintain_order=True)

    def rules(self, source_id: str | None = None, citation: str | None = None) -> pl.DataFrame:
        """The decision rules: all, those that cite a source, or those that cite a provision or anything it holds."""
        if source_id is None and citation is None:
            return _frame(self._engine.query("SELECT * FROM DecisionRule"), _RULES)
        cited = [row["id"] for row in self._provisions(source_id, citation)]
        citing = walks.step(self._engine, cited, "<-cites<-DecisionRule")
        return _frame(self._engine.query("SELECT * FROM $ids", ids=citing), _RULES)

    def _provisions(self, source_id: str | None, citation: str | None) -> list[walks.Row]:
        self._known(source_id)
        if citation is None:
            return list(self._engine.query("SELECT * FROM $rows", rows=rows_of("LegalProvision", source_id)))
        ids = walks.with_descendants(self._engine, walks.cited(self._engine, citation, source_id))
        return list(self._engine.query("SELECT * FROM array::distinct($ids)", ids=ids))

    def _known(self, source_id: str | None) -> str | None:
        return None if source_id is None else self._version.member(source_id).source.id


class _Reopening(Engine):
    """A `Graph` in a notebook outlives a server's connection, its sign-in, and even the version's database."""

    def __init__(self, home: Home, version: GraphVersion) -> None:
        self._home, self._version = home, version
        self._engine = open_version(home, version)

    def query(self, statements: str, **parameters: Any) -> Any:
        try:
            return self._engine.query(statements, **parameters)
        except StoreError:
            self._engine = open_version(self._home, self._version)
            return self._engine.query(statements, **parameters)


def _frame(rows: Iterable[walks.Row], schema: pl.Schema) -> pl.DataFrame:
    ordered = sorted(rows, key=lambda row: (row.get("source_id", ""), row["position"]))
    return pl.DataFrame([{name: row.get(name) for name in schema} for row in ordered], schema=schema)
