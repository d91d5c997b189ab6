"""Where a project's gettext catalogues are, and which one translates a page."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path

from twindoc.document import Document, Run
from twindoc.project.cache import digest
from twindoc.project.discovery import discover
from twindoc.project.evidence import EvidenceMemo
from twindoc.project.files import read_source
from twindoc.project.messages import Language, TwindocError
from twindoc.readers import CATALOGUE_SUFFIXES, is_catalogue
from twindoc.readers.catalogue import read_entries
from twindoc.workspace.pairing import Pair, Side
from twindoc.workspace.settings import CATALOGUE_FOLDERS, Settings
from twindoc.workspace.workspace import Workspace


def catalogue_files(settings: Settings, language: Language, *folders: Path) -> dict[str, Path]:
    """By their domains. They are looked for in the settings' folders, unless others are given."""
    marks = settings.marks
    return {
        file.relative_to(folder).with_suffix("").as_posix(): file
        for top in folders or settings.catalogue_folders
        for folder in sorted(top.glob("*/LC_MESSAGES"))
        if not marks.bare(folder.parent.name) and marks.language_of(folder.parent.name) == language
        for file in discover([folder], CATALOGUE_SUFFIXES, settings.exclude)
    }


def domain_of(page: str, domains: Collection[str]) -> str | None:
    """Sphinx makes a catalogue for each page, for each top folder, or one for all, by `gettext_compact`."""
    own = [name for name in domains if name != "sphinx"] if len(domains) < 3 else []
    names = (page, page.partition("/")[0], *(own if len(own) == 1 and own != ["index"] else ()))
    return next((name for name in names if name in domains), None)


def translation_test(workspace: Workspace, page: Document) -> Callable[[Run], bool]:
    """Does a catalogue of any language have a translation of a run of this page?"""
    folder = str(page.source.path.absolute().parent)
    if is_catalogue(page.source.path) or not workspace.ask(folders_for, folder):
        return lambda _: False
    return cache(lambda run: workspace.ask(_has_translation, f"{folder}\n{_checksum(run.text)}"))


def folders_for(workspace: Workspace, folder: str) -> list[Path]:
    """Of the catalogues that may translate the pages in a folder."""
    settings = workspace.settings
    return sorted({*settings.catalogue_folders, *workspace.once(_usual_folders, folder, settings.root)})


def _usual_folders(folder: str, root: Path) -> list[Path]:
    above = (each for each in (Path(folder), *Path(folder).parents) if each.is_relative_to(root))
    return [each / name for each in above for name in CATALOGUE_FOLDERS if (each / name).is_dir()]


def _has_translation(workspace: Workspace, question: str) -> bool:
    folder, checksum = question.split("\n")
    folders = folders_for(workspace, folder)
    return any(int(checksum) in workspace.once(_originals_in, each, workspace.use_cache) for each in folders)


def _originals_in(folder: Path, use_cache: bool) -> set[int]:
    """A checksum of each text that its catalogues translate."""
    memo = EvidenceMemo(f"originals-{digest(folder)}", is_kept=use_cache)
    files = discover([folder], CATALOGUE_SUFFIXES) if folder.is_dir() else []
    found = {checksum for file in files for checksum in memo.of_file(file, _originals)}
    memo.store()
    return found


def _originals(file: Path) -> list[int]:
    try:
        entries = read_entries(read_source(file))
    except TwindocError:  # lint reports it
        return []
    return [_checksum(original.text) for entry in entries for original, other in entry.pairs if other.text]


def _checksum(text: str) -> int:
    return zlib.crc32(" ".join(text.split()).encode(errors="replace"))


def with_catalogues(pairs: list[Pair], settings: Settings) -> dict[Pair, list[Path]]:
    """The pairs with a catalogue on each side that lacks a page, and for each its further English files.

    One Chinese catalogue is one page, however many English pages it translates.
    """
    zh, en = catalogue_files(settings, "zh"), catalogue_files(settings, "en")
    covered: dict[str, list[Path]] = defaultdict(list)
    found: dict[Pair, list[Path]] = {}
    for pair in pairs:
        if pair.zh.file and not pair.en.file and (domain := domain_of(pair.zh.name, en)):
            found[Pair(pair.zh, Side(pair.en.name, en[domain]))] = []
        elif pair.en.file and not pair.zh.file and (domain := domain_of(pair.en.name, zh)):
            covered[domain].append(pair.en.file)
        else:
            found[pair] = []
    written = {pair.zh.name for pair in pairs if pair.zh.file}
    for domain, file in zh.items():
        twin = next(iter(covered[domain]), None)
        # The catalogue of a Chinese page holds at most the docstrings that the page pulls in.
        name = f"{domain}.po" if domain in written else domain
        found[Pair(Side(name, file), Side(domain, twin))] = covered[domain][1:]
    return found
