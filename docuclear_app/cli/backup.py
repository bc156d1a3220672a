"""`backup` and `restore`."""

from contextlib import closing
from typing import Annotated

import typer

from docuclear.base.errors import DocuClearError
from docuclear.home.folder import Home
from docuclear_app.cli.output import AsJson, counted, finish, print_json, say, warn
from docuclear_app.cli.progress import SyncProgress

_FROM_HELP = "A folder, or s3://bucket/prefix. Default: the setting `backup_to`."


def backup(context: typer.Context, as_json: AsJson = False) -> None:
    """Back up the home, and age out old backups. They go to the folder or bucket in the setting `backup_to`."""
    from docuclear.operations.backups.addresses import address_of
    from docuclear.operations.pipeline.failures import recording_failure
    from docuclear_dagster.resources.backups import open_repository

    home = Home.open(context.obj)
    with recording_failure(home, "backup"):
        open_repository(home, address_of(home)).claim(home.workspace_id)  # a wrong location starts no run
    from docuclear_dagster.runner import run_backup

    with closing(SyncProgress()) as progress:
        crashes = run_backup(home, progress)
    if not progress.results:
        raise DocuClearError(f"the backup failed: {'; '.join(crashes)}")
    whole, *failures = (result for _, result in progress.results)
    if whole.error:
        raise DocuClearError(whole.error)
    done, problems = whole.metadata, [f"{failure.id}: {failure.error}" for failure in failures]
    if as_json:
        print_json({**done, "problems": problems})
    else:
        held = f"{counted(done['customers'], 'customer')} and {counted(done['files'], 'shared file')}"
        say(f"Backed up {held} to {done['location']}, as snapshot {done['snapshot']}.")
        sent, removed = counted(done["bytes_sent"], "byte"), counted(done["snapshots_removed"], "old snapshot")
        say(f"Sent {sent}, and removed {removed}.")
        if not done["good"]:
            say("The home is damaged, so that snapshot is too: `restore` passes over it, and nothing ages out.")
            say("Run `docuclear doctor`, and then back up again.")
    finish(problems)


def restore(
    context: typer.Context,
    location: Annotated[str | None, typer.Option("--from", metavar="LOCATION", help=_FROM_HELP)] = None,
    at: Annotated[
        str | None, typer.Option(metavar="SNAPSHOT", help="A snapshot or a date. Default: the newest good one.")
    ] = None,
    org_id: Annotated[str | None, typer.Option("--customer", metavar="ORG", help="Mend this one folder.")] = None,
    as_json: AsJson = False,
) -> None:
    """Restore a backup into an empty home, or mend one customer."""
    if org_id is None:
        _restore_home(Home(context.obj), location, at, as_json)
    else:
        _restore_customer(Home.open(context.obj), location, at, org_id, as_json)


def _restore_home(home: Home, location: str | None, at: str | None, as_json: bool) -> None:
    from docuclear.operations.backups.addresses import address_of
    from docuclear.operations.backups.restore import restore_home
    from docuclear.operations.doctor.damage import CopyInspection
    from docuclear_dagster.resources.backups import open_repository

    restored = restore_home(home, open_repository(home, address_of(home, location)), CopyInspection, at)
    for name, cause in restored.passed_over.items():
        warn(f"warning: passed over snapshot {name}, as {cause}")
    for org_id, name in restored.older_customers.items():
        warn(f"warning: {org_id} is as it was in snapshot {name}, which has its last good copy")
    if as_json:
        print_json(restored)
    else:
        newest = f"the newest good one{f' up to {at}' if at else ''}, " * (at != restored.snapshot)
        which = "which is damaged, " if restored.problems else newest
        held = counted(restored.customers, "customer")
        say(f"Restored snapshot {restored.snapshot}, {which}with {held}, to {home.root}.")
        if not home.signing_key_path.exists():
            say("Backups leave out data/signing-key.pem: put yours back, or the next export is signed with a new key.")
    finish(restored.problems)


def _restore_customer(home: Home, location: str | None, at: str | None, org_id: str, as_json: bool) -> None:
    from docuclear.operations.backups.addresses import address_of
    from docuclear.operations.backups.mending import restore_customer
    from docuclear_dagster.resources.backups import open_repository

    mended = restore_customer(home, open_repository(home, address_of(home, location)), org_id, at)
    for cause in mended.passed_over:
        warn(f"warning: {cause}")
    if as_json:
        print_json({"orgId": org_id, **vars(mended)})
        return
    say(f"Restored {org_id} as it was in snapshot {mended.snapshot}.")
    if mended.set_aside:
        say(f"The files that it replaced are in {mended.set_aside}")
    if mended.links_lost:
        say("It had been written to since then: make any change to its profile again, and run `docuclear sync`.")
