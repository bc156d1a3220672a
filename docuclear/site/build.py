"""Builds the site, or brings it up to date. Only what a change touches is made again."""

from pathlib import Path

from msgspec import Struct

from docuclear.clock import now
from docuclear.errors import InputError, StoreError
from docuclear.home import Home
from docuclear.site.folder import File, SiteFolder
from docuclear.site.overview import fixed_files, front_page, list_files
from docuclear.site.source_files import SourceFiles
from docuclear.site.summaries import Summary
from docuclear.site.survey import default_folder, survey


class Built(Struct, frozen=True):
    path: str  # of the front page
    sources: int
    amendments: int
    changes: int
    files_written: int
    files_removed: int
    problems: dict[str, str]  # for each source that could not be shown in full, why


def build_site(home: Home, out: Path | None = None) -> Built:
    root = _checked_folder(home, out or default_folder(home))
    with home.lock("report"):
        found, folder, built_at = survey(home), SiteFolder(root), now()
        source_files = SourceFiles(home, folder)
        problems = {source.id: source.fault for source in found.sources if source.fault}
        summaries: list[Summary] = []
        owners = {file: source.id for source in found.sources if source.has_page for file in source_files.of(source)}
        # It is claimed with the rest, so that a folder with a front page of its own is refused before any write.
        front = File("index.html", None, lambda: front_page(found, summaries, problems, built_at))
        for file in folder.claim([front, *fixed_files(found), *owners])[1:]:
            try:
                # The page of a source with a problem tells of it, so it is made again once that is mended.
                folder.write(file._replace(stamp=None) if owners.get(file) in problems else file)
            except StoreError as error:
                problems.setdefault(owners[file], str(error))
        summaries += (
            summary for source in found.sources for summary in source_files.summaries(source) if summary.units
        )
        summaries.sort(key=lambda summary: summary.seen, reverse=True)
        for file in [*folder.claim(list_files(found, summaries, built_at)), front]:
            folder.write(file)
        removed = folder.finish(None if problems else found.state)
    changes = sum(summary.material + summary.notable for summary in summaries)
    return Built(str(root / front.path), len(found.sources), len(summaries), changes, folder.written, removed, problems)


def _checked_folder(home: Home, out: Path) -> Path:
    root = out.expanduser().resolve()
    if file := next((path for path in (root, *root.parents) if path.is_file()), None):
        raise InputError(f"{file} is a file: the report needs a folder")
    own_folders = home.data, home.customers_folder, home.rules_folder, home.trackers_folder, home.root / "feeds"
    if root == home.root or any(root.is_relative_to(folder.resolve()) for folder in own_folders):
        raise InputError(f"{root} holds the home's own data: give the report a folder of its own")
    return root
