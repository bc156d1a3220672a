"""The example customers, through the amendment of the real AI Act."""

from pathlib import Path

from docuclear import Graph
from docuclear.base.hashing import sha256
from tests.corpus import corpus_bytes, needs_corpus
from tests.driving import Command

EXAMPLES = Path(__file__).parents[2] / "examples" / "customers"


@needs_corpus
def test_the_amendment_reaches_each_customers_own_findings(wheel_command, tmp_path, publisher):
    docuclear = Command(tmp_path / "home", wheel_command, cwd=tmp_path)
    docuclear.add(publisher.serve("law", corpus_bytes("eu/ai-act.oj.xhtml.gz")), "any-name", "EU-AI-ACT")
    for path in EXAMPLES.iterdir():
        docuclear("customer", "add", path.stem, "--regime", "EU-AI-ACT", "--profile", path)
    docuclear("sync")

    def findings(org_id):
        return {finding["ruleId"]: finding for finding in docuclear.json("customer", "findings", org_id)}

    # The pack is written from the amended text, so under the first text the rules on amended wording are flagged.
    flagged = {rule_id for rule_id, finding in findings("talentsieve").items() if finding["needs_review"]}
    assert 0 < len(flagged) < len(findings("talentsieve"))

    amended = corpus_bytes("eu/ai-act.cons-2026-07-27.xhtml.gz")
    publisher.serve("law", amended)
    docuclear("sync")
    (literacy,) = Graph(tmp_path / "home").rules("any-name", "Article 4")["rule_id"]
    applying = set()
    for path in EXAMPLES.iterdir():
        found, changes = findings(path.stem), docuclear.json("customer", "changes", path.stem)
        assert not any(finding["needs_review"] for finding in found.values())
        touches = [touch for change in changes for touch in change["findings"]]
        directly = {touch["ruleId"] for touch in touches if touch["via"] is None}
        assert literacy in directly & flagged
        assert "ai-act-50-label-deep-fakes" not in directly  # it cites Article 113, but its own date stands
        assert any(touch["via"] for touch in touches)
        applying.add(frozenset(touch["ruleId"] for touch in touches if touch["outcome"] != "not_applicable"))
    assert len(applying) == len(list(EXAMPLES.iterdir()))

    (postponed,) = (
        row for row in docuclear.json("customer", "changes", "talentsieve") if row["citation"] == "Article 113(c)(i)"
    )
    moved = {touch["ruleId"]: touch.get("moved_start") for touch in postponed["findings"]}
    assert moved["ai-act-9-risk-management"] == {"from": "2026-08-02", "to": "2027-12-02"}

    explained = docuclear.json("customer", "explain", "talentsieve", literacy)
    assert explained["provisions"][0]["ledger_row"]["sha256"] == sha256(amended)
    bundle = docuclear.json("customer", "export", "talentsieve")["path"]
    assert Command(None, wheel_command, cwd=tmp_path).json("customer", "verify", "--bundle", bundle)["ok"]
