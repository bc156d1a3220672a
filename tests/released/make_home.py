"""Writes the home that later releases must open, once for each format: `python -m tests.released.make_home`."""

import json
import shutil
import tempfile
from pathlib import Path

from docuclear.home.folder import FORMAT_VERSION
from tests.driving import Command
from tests.packs import PACK
from tests.publisher import act, page
from tests.tracking import FEE, fee

QUESTIONS = [
    "timeline",
    "history bees section2",
    "show bees section2 --as-of 2021-01-01",
    "show bees section3",
    "series fees fee",
    "obligations",
    "customer profile apiary",
    "customer findings apiary",
    "customer changes apiary",
    "customer explain apiary register",
]


def write(home):
    docuclear = Command(home, cwd=home)

    def publish(days, advice, amount):
        (home / "act.xml").write_bytes(act({"2": f"A keeper must register each hive within {days} days."}))
        (home / "guide.html").write_bytes(page(advice))
        (home / "fees.html").write_bytes(fee(amount, "<u>7</u>"))

    publish(30, "You should inspect each hive calmly.", 40)
    for name, text in {"rules/bees.yaml": PACK, "trackers/fees.yaml": f"url: fees.html\nregime: BEES\n{FEE}"}.items():
        (home / name).parent.mkdir()
        (home / name).write_text(text, encoding="utf-8")
    docuclear.add("act.xml")
    docuclear.add("guide.html", "guide", source_type="guidance")
    docuclear("customer", "add", "apiary", "--regime", "BEES")
    docuclear("customer", "set", "apiary", "name=Example Apiary (fictional)", "hives=3", "registered=no", "sells=honey")
    docuclear("sync")
    docuclear("rules", "review", "--all", "--regime", "BEES")
    (home / "old.xml").write_bytes(act({"2": "A keeper must register each hive within 90 days."}))
    docuclear("import", "bees", "old.xml", "--at", "2020-01-01")
    docuclear("customer", "evidence", "apiary", "register", "old.xml")
    publish(10, "You should inspect each hive with care.", 52)
    with (home / "trackers/fees.yaml").open("a") as tracker:
        tracker.write("  late: {select: u, type: number}\n")
    docuclear("sync")
    docuclear("customer", "export", "apiary")
    docuclear("backup")
    answers = {question: docuclear.json(*question.split()) for question in QUESTIONS}
    (home / "answers.json").write_text(json.dumps(answers, indent=1), encoding="utf-8")
    for folder in ("dagster", "locks", "graph/stores"):  # all are made again, and hold this machine's paths
        shutil.rmtree(home / "data" / folder)
    (home / "data" / "signing-key.pem").unlink()


if __name__ == "__main__":
    target = Path(__file__).with_name(f"format-{FORMAT_VERSION}")
    assert not target.with_suffix(".zip").exists(), "a released home is never written again"
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder))
        shutil.make_archive(str(target), "zip", folder)
