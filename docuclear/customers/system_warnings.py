"""What a person should know about how a profile that they saved is divided into systems."""

from collections.abc import Iterator, Sequence

from docuclear.base.names import did_you_mean, regime_key
from docuclear.base.phrases import listed
from docuclear.customers.records import ProfileSnapshot
from docuclear.customers.systems import REGIMES, SystemMap
from docuclear.law.rules.records import Rule


def system_warnings(before: ProfileSnapshot | None, after: ProfileSnapshot, rules: Sequence[Rule]) -> Iterator[str]:
    earlier = before.systems if before else {}
    rules = [rule for rule in rules if after.follows(rule.regime)]
    if (mixed := _mixed_choices(after, rules)) and not (before and _mixed_choices(before, rules)):
        yield (
            f"{' and '.join(mixed)} each have several answers, and every combination of them will be assessed."
            " If they belong to different systems, describe each with `docuclear customer set ORG --system ID`."
        )
    if not after.systems:
        return
    systems, added = SystemMap(after, rules), [id_ for id_ in after.systems if id_ not in earlier]
    for id_, facts in after.systems.items():
        if id_ in added and (hint := did_you_mean(id_, [other for other in earlier if other in after.systems])):
            yield f"'{id_}' is a new system.{hint}"
        named = facts.get(REGIMES)
        if isinstance(named, list) and facts != earlier.get(id_):
            for regime in (regime for regime in named if not after.follows(regime)):
                yield f"{id_} lists the regime {regime}, which the customer does not follow. Add it with --regime."
    with_rules = {regime_key(rule.regime) for rule in rules}
    regimes = [regime for regime in after.regimes if regime_key(regime) in with_rules]
    was_pooled = before.facts if before and not added else {}
    split = (regime for regime in regimes if len(systems.under(regime)) > 1)
    if pooled := [n for n in dict.fromkeys(n for r in split for n in systems.pooled_facts(r)) if n not in was_pooled]:
        yield (
            f"Each system answers for itself, so none takes {listed(pooled, 3)} from the organisation."
            " What is said outside any system is assessed apart, as the rest of the organisation."
            " If it describes one system, run `docuclear customer set ORG --system ID --move-facts`."
        )
    outside = {id_: [regime for regime in regimes if id_ not in systems.under(regime)] for id_ in added}
    if ids := [id_ for id_ in added if outside[id_]]:
        names = list(dict.fromkeys(regime for id_ in ids for regime in outside[id_]))
        yield (
            f"Under {', '.join(names)}, the organisation's own answers stand for any system that gives none"
            f" ({listed(ids, 3)}). Check that they hold for it too, and run `docuclear customer ask` for any that"
            " are missing. To assess it apart, give it that regime with --system ID --regime R."
        )


def _mixed_choices(snapshot: ProfileSnapshot, rules: Sequence[Rule]) -> list[str]:
    """With several roles and several uses, nothing says which goes with which."""
    single = {name for rule in rules for name, fact in rule.facts.items() if fact.one_each}
    mixed = [name for name, value in snapshot.facts.items() if name in single and isinstance(value, list) and value[1:]]
    return mixed if mixed[1:] else []
