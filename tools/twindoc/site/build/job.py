"""What a language's process is asked to do, and what it answers."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote

from twindoc.findings import Severity
from twindoc.project import cache
from twindoc.project.files import repository_of, shown
from twindoc.project.messages import LANGUAGES, OTHER, Language
from twindoc.site.settings import SiteSettings
from twindoc.workspace.catalogues import domain_of
from twindoc.workspace.pairing import Layout
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

Stage = Literal["reading", "writing"]


@dataclass(frozen=True)
class BuildJob:
    settings: Settings
    layout: Layout
    out: Path
    messages: Language
    use_conf: bool
    find_stale: Callable[[Workspace, Path], frozenset[Path]] = field(repr=False)  # among the Chinese pages
    jobs: int = field(repr=False)  # the pages are the same, however many
    found: dict[Language, Found] = field(default_factory=dict)  # once both languages have started

    @property
    def site(self) -> SiteSettings:
        return self.settings.section("site", SiteSettings)

    @cached_property
    def top(self) -> str:
        """The checkout, which may be moved or cloned with the cache in it."""
        common = Path(os.path.commonpath([Path.cwd(), self.settings.root, self.layout.root]))
        return str(repository_of(common) or common)

    @property
    def home(self) -> Path:
        """This site's part of the cache."""
        folders = [shown(self.layout.folder(language)) for language in LANGUAGES]
        return cache.FOLDER.resolve() / f"site-{cache.digest(folders, self.use_conf, self.messages)}"

    @property
    def stage(self) -> Path:
        """Where the site is built, before it is copied to `out`."""
        return self.home / "html"

    def folder(self, language: Language) -> Path:
        """What Sphinx takes for the sources. A language may have no folder, but only catalogues."""
        own = self.layout.folder(language)
        return own if own.is_dir() else self.layout.folder(OTHER[language])

    def link(self, start: str, language: Language, page: str) -> str:
        """The relative address of a page of the language, from the other's page `start`."""
        return f"{'../' * (start.count('/') + 1)}{language}/{self.found[language].address(page)}"

    def conf_folder(self, language: Language) -> Path | None:
        """The nearest conf.py at or above the pages, within the project; or else the other language's."""
        start, other = self.layout.folder(language), self.layout.folder(OTHER[language])
        above = (folder for folder in start.parents if folder.is_relative_to(self.settings.root))
        folders = [start, *above, other] if self.use_conf else []
        return next((folder for folder in folders if (folder / "conf.py").is_file()), None)


class Found(NamedTuple):
    """What one language's conf.py selects and sets."""

    files: list[Path]
    root: str  # the name of the first page
    url: str  # where the language's folder is published; empty if nobody has said
    suffix: str  # of links to pages
    catalogues: dict[str, list[Path]]  # by domain, in the order of their folders
    compact: str | bool | None  # gettext_compact, if it is set

    def address(self, page: str) -> str:
        return quote(page) + self.suffix

    def catalogues_of(self, page: str) -> list[Path]:
        """Unless conf.py says which, that of Sphinx's default comes first: others may be left over."""
        folder = page.partition("/")[0]
        if self.compact is None:
            domains = [folder, domain_of(page, self.catalogues) or folder]
        else:
            domains = [folder if self.compact is True else self.compact or page]
        return [file for domain in dict.fromkeys(domains) for file in self.catalogues.get(domain, [])]


class BuildProblem(NamedTuple):
    path: str  # absolute; empty for the site as a whole
    line: int  # 0 where Sphinx knows none
    severity: Severity
    kind: str
    message: str


class Progress(NamedTuple):
    stage: Stage
    done: int
    total: int


class Outcome(NamedTuple):
    pages: int
    read: int
    written: set[str]
    problems: list[BuildProblem]
    home: str  # the first page's address, within the language's folder
    stamps: dict[str, list[int] | None]  # of all that the build looked at
    parts: dict[str, bytes]  # of every page, pickled, for few are needed
    root_files: list[Path]  # which hosts and crawlers look for at the top of a site
