"""What a language's process is asked to do, and what it answers."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from twindoc.findings import Severity
from twindoc.project import cache
from twindoc.project.messages import OTHER, Language
from twindoc.site.build.twins.parts import Part
from twindoc.site.settings import SiteSettings
from twindoc.workspace.catalogues import catalogue_files
from twindoc.workspace.pairing import Layout
from twindoc.workspace.settings import Settings


@dataclass(frozen=True)
class BuildJob:
    settings: Settings
    layout: Layout
    out: Path
    messages: Language
    use_conf: bool = True
    stale: frozenset[Path] = frozenset()  # Chinese pages whose English has changed since they were accepted

    @property
    def site(self) -> SiteSettings:
        return self.settings.section("site", SiteSettings)

    @property
    def stage(self) -> Path:
        """Where the site is built, before it is copied to `out`."""
        return cache.FOLDER.resolve() / f"site-{cache.digest(self.layout, self.out)}"

    def folder(self, language: Language) -> Path:
        """What Sphinx takes for the sources. A language may have no folder, but only catalogues."""
        own, other = self.layout.folder(language), self.layout.folder(OTHER[language])
        if own.is_dir():
            return own
        return other if catalogue_files(self.settings, language) else self.layout.root

    def conf_folder(self, language: Language) -> Path | None:
        """The nearest conf.py at or above the pages, within the project; or else the other language's."""
        start, other = self.layout.folder(language), self.layout.folder(OTHER[language])
        above = (folder for folder in start.parents if folder.is_relative_to(self.settings.root))
        folders = [start, *above, other] if self.use_conf else []
        return next((folder for folder in folders if (folder / "conf.py").is_file()), None)


class Found(NamedTuple):
    """The pages of one language, as its conf.py selects them."""

    files: list[Path]
    root: str  # the name of the first page


class BuildProblem(NamedTuple):
    path: str  # absolute; empty for the site as a whole
    line: int  # 0 where Sphinx knows none
    severity: Severity
    kind: str
    message: str


class Progress(NamedTuple):
    stage: Literal["reading", "writing"]
    done: int
    total: int


class Outcome(NamedTuple):
    pages: int
    read: int
    written: int
    problems: list[BuildProblem]
    home: str  # the first page's address, within the language's folder
    depends_on: dict[Path, bool]  # folders other than the pages', and whether their subfolders matter
    parts: dict[str, list[Part]]  # of every page
