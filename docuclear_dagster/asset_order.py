"""The order of the stages, read from the dependencies that the assets declare. A second copy would drift."""

from collections.abc import Iterable
from graphlib import TopologicalSorter

import dagster as dg


def in_dependency_order(specs: Iterable[dg.AssetSpec], through: str | None = None) -> list[str]:
    """The assets' names, each after those that it depends on. With `through`, that asset and all that it needs."""
    parents = {spec.key.to_user_string(): sorted(dep.asset_key.to_user_string() for dep in spec.deps) for spec in specs}
    order, needed = list(TopologicalSorter(parents).static_order()), {through} if through else set(parents)
    for name in reversed(order):
        if name in needed:
            needed.update(parents[name])
    return [name for name in order if name in needed]
