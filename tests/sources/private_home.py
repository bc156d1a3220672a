"""A home whose sources have a token or a private folder in each place where an address can enter.

`python -m tests.sources.private_home PROGRAM` writes private-home-format-1.zip with the first release's command.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from tests.driving import Command
from tests.packs import PACK
from tests.publisher import Answer, Publisher, act, page

TOKEN = "dummy7Hush9Word4Xq2Zk8"
FOLDER = "clients of ann"
ARCHIVE = Path(__file__).with_name("private-home-format-1.zip")


def feed(*links):
    items = "".join(f"<item><title>A notice</title><link>{link}</link></item>" for link in links)
    return f'<rss version="2.0"><channel><title>News</title>{items}</channel></rss>'.encode()


def guide(advice):
    """It links to itself, token and all."""
    return page(advice).replace(b"</main>", f'<p><a href="?key={TOKEN}">Print this guide</a></p></main>'.encode())


def fill(root, outside, publisher, docuclear):
    """Gives all that the commands printed."""
    serve, printed = publisher.serve, []

    def run(*arguments, status=0):
        done = docuclear(*arguments, status=status)
        printed.append(done.stdout + done.stderr)

    def publish(edition):
        words = f"You should inspect each hive {edition + 1} times."
        (outside / "local.html").write_bytes(page(words))
        notices = [serve(f"notices/{TOKEN}{n}?sig={TOKEN}", page(f"Notice {n}.")) for n in range(edition + 1)]
        (outside / "news.xml").write_bytes(feed(*notices))
        return {
            "act": serve(f"act?token={TOKEN}", act({"2": f"A keeper must register within {edition + 1} days."})),
            "guide": serve(f"guide?key={TOKEN}", guide(words)),
            "by-hand": serve(f"share/{TOKEN}/guide", page(words)),
            "signed": serve(
                "signed", Answer(302, headers={"Location": serve(f"s3?X-Amz-Signature={TOKEN}", feed(*notices))})
            ),
            "news": serve(f"news?api_key={TOKEN}", feed(*notices)),
            "fees": serve(f"fees?access_token={TOKEN}", f'{{"fee": {edition + 1}}}'.encode()),
            "moved": serve(f"moved?auth={TOKEN}", page(words)),
            "public": serve("public?page=2", page(words)),
        }

    outside.mkdir()
    urls, guidance = publish(0), ("--regime", "BEES", "--type", "guidance")
    run("add", urls["act"], "--id", "bees", "--regime", "BEES", "--type", "legislation")
    rows = {"guide": urls["guide"], "public": urls["public"], "local": outside / "local.html"}
    rows["moved"] = serve(f"first?auth={TOKEN}", page())
    (outside / "list.csv").write_text(
        "id,regime,type,url\n" + "".join(f"{n},BEES,guidance,{u}\n" for n, u in rows.items())
    )
    run("add", "--from", outside / "list.csv")
    for name, address in {"news": urls["news"], "signed": urls["signed"], "saved": outside / "news.xml"}.items():
        run("add", address, "--id", name, *guidance, "--discover", "--match", "notices")
    with (root / "data/sources.table").open("a") as ledger:
        ledger.write(f"+|by-hand|BEES|guidance|{urls['by-hand']}||pending|||\n")
    files = {
        "rules/bees.yaml": PACK,
        "trackers/fees.yaml": f"url: {urls['fees']}\nregime: BEES\nfields:\n  fee: $.fee\n",
    }
    for name, text in files.items():
        (root / name).parent.mkdir()
        (root / name).write_text(text, encoding="utf-8")
    run("customer", "add", "apiary", "--regime", "BEES")
    run("sync")
    run("repoint", "moved", urls["moved"], "--note", f"the publisher gave us {urls['moved']}")
    publish(1)
    run("sync")
    (outside / "local.html").unlink()
    serve(f"guide?key={TOKEN}", guide("").replace(b"Keeping bees", b"Sign in").replace(b"one hive", TOKEN.encode()))
    run("sync", status=1)
    run("report")
    return printed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made, Publisher() as running:
        home = Path(made, "home")
        fill(home, Path(made, FOLDER), running, Command(home, program=sys.argv[1]))
        for folder in ("dagster", "locks", "graph/stores"):
            shutil.rmtree(home / "data" / folder)
        shutil.make_archive(str(ARCHIVE.with_suffix("")), "zip", home)
