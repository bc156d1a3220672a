"""A customer's profile. Every change to it is a new line of `profile.nosql` and a numbered snapshot."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from docuclear.base.clock import now
from docuclear.base.files import read_given_file, write_atomically
from docuclear.base.hashing import sha256
from docuclear.base.names import checked_id, checked_regime, regime_key
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import EVIDENCE_FOLDER, EVIDENCE_LOG, PROFILE, SNAPSHOTS
from docuclear.customers.records import Answer, Evidence, ProfileSnapshot, row_of
from docuclear.customers.store import open_store
from docuclear.home.folder import Home
from docuclear.law.rules.facts import Fact, Value

Facts = Mapping[str, Value | None]  # None forgets a fact


def latest_snapshot(folder: CustomerFolder) -> ProfileSnapshot:
    return msgspec.convert(folder.last(SNAPSHOTS), ProfileSnapshot)


def with_facts(snapshot: ProfileSnapshot, facts: Facts, declared: Mapping[str, Fact] | None) -> ProfileSnapshot:
    known = {name: value for name, value in {**snapshot.facts, **facts}.items() if value is not None}
    offered = snapshot.offered | {name: declared[name].options for name in facts if declared and name in declared}
    return replace(snapshot, facts=known, offered={name: offered[name] for name in known if offered.get(name)})


def add_customer(
    home: Home,
    org_id: str,
    regimes: Sequence[str],
    facts: Facts | None = None,
    declared: Mapping[str, Fact] | None = None,
) -> ProfileSnapshot:
    checked_id(org_id, "customer")
    snapshot = with_facts(ProfileSnapshot(1, now(), "added", _regimes(regimes), {}), facts or {}, declared)
    with open_store(home.ensure()) as store:
        folder = store.create(org_id)
        _record(folder, snapshot)
        store.save(folder)
    return snapshot


def change_profile(
    home: Home,
    org_id: str,
    facts: Facts,
    declared: Mapping[str, Fact] | None = None,
    *,
    regimes: Sequence[str] | None = None,
    replacing: bool = False,
    answers: Mapping[str, Answer] | None = None,
) -> ProfileSnapshot | None:
    """The new snapshot, or None where the profile says all this already."""
    with open_store(home) as store:
        folder = store.open(org_id)
        before = latest_snapshot(folder)
        after = with_facts(replace(before, facts={}) if replacing else before, facts, declared)
        after = replace(after, regimes=_regimes(regimes) if regimes else before.regimes)
        if after == before:
            return None
        after = replace(after, number=before.number + 1, at=now(), reason="questionnaire" if answers else "edited")
        _record(folder, after, answers)
        store.save(folder)
    return after


def attach_evidence(
    home: Home, org_id: str, rule_id: str, paths: Sequence[Path], note: str | None
) -> ProfileSnapshot | None:
    """Evidence shows in the rule's findings, and never decides one. None where it was all attached already."""
    files = [(path.name, read_given_file(path)) for path in paths]
    with open_store(home) as store:
        folder = store.open(org_id)
        before = latest_snapshot(folder)
        attached = {evidence.sha256 for evidence in before.evidence if evidence.rule_id == rule_id}
        new = {}
        for name, data in files:
            digest = sha256(data)
            write_atomically(folder.path / EVIDENCE_FOLDER / digest, data)
            if digest not in attached:
                new[digest] = Evidence(rule_id, name, digest, len(data), note, now())
        if not new:
            return None
        evidence = (*before.evidence, *new.values())
        after = replace(before, number=before.number + 1, at=now(), reason="evidence", evidence=evidence)
        folder.add(EVIDENCE_LOG, ({"kind": "evidence", **row_of(received)} for received in new.values()))
        _record(folder, after)
        store.save(folder)
    return after


def _record(folder: CustomerFolder, snapshot: ProfileSnapshot, answers: Mapping[str, Answer] | None = None) -> None:
    earlier = (folder.last(PROFILE) or {}).get("answers", {})
    still_valid = {name: given for name, given in earlier.items() if given["answer"] == snapshot.facts.get(name)}
    profile = {"orgId": folder.org_id, "at": snapshot.at, "snapshot": snapshot.number, "regimes": snapshot.regimes}
    folder.add(PROFILE, [{**profile, "facts": snapshot.facts, "answers": {**still_valid, **(answers or {})}}])
    folder.add(SNAPSHOTS, [snapshot])


def _regimes(typed: Sequence[str]) -> tuple[str, ...]:
    names = [checked_regime(name) for regime in typed for name in regime.split(",")]
    return tuple({regime_key(name): name for name in names}.values())
