"""The project of each open file, kept for as long as its settings, glossaries and baseline stay the same."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from twindoc.findings.baseline import Baseline
from twindoc.lint.engine.checking import Checker
from twindoc.lint.linting import baseline_file
from twindoc.lint.options import Choice
from twindoc.project.cache import stamp
from twindoc.server.background import BackgroundLibrary
from twindoc.workspace.settings import Settings
from twindoc.workspace.unsaved import UnsavedWorkspace


class Project(NamedTuple):
    workspace: UnsavedWorkspace
    library: BackgroundLibrary
    checker: Checker
    baseline: Baseline
    stamps: list[list[int]]


class Projects:
    def __init__(self, settings_for: Callable[[Path], Settings], on_news: Callable[[], None]) -> None:
        self.buffers: dict[Path, str] = {}  # all workspaces see them, since a twin may lie in another project
        self._settings_for, self._on_news = settings_for, on_news
        self._projects: dict[Path, Project] = {}  # both by root
        self._libraries: dict[Path, tuple[object, BackgroundLibrary]] = {}

    def of(self, file: Path) -> Project:
        settings = self._settings_for(file.parent)
        stamps = list(map(stamp, [baseline_file(settings), *settings.glossaries]))
        project = self._projects.get(settings.root)
        if not project or (project.workspace.settings, project.stamps) != (settings, stamps):
            library = self._library(settings)
            workspace = UnsavedWorkspace(settings, library)
            workspace.buffers = self.buffers
            checker, baseline = Checker(workspace, Choice()), Baseline(baseline_file(settings))
            project = self._projects[settings.root] = Project(workspace, library, checker, baseline, stamps)
        return project

    def _library(self, settings: Settings) -> BackgroundLibrary:
        """It outlives changes to other settings, which spares importing it again."""
        # `lint` finds a package in the working directory, and an editor may have been started anywhere.
        path = settings.path if settings.root == Path.cwd() else (*settings.path, str(settings.root))
        wanted = settings.python, path
        kept, library = self._libraries.get(settings.root, (None, None))
        if library is None or kept != wanted:
            if library:
                library.stop()
                self._projects.pop(settings.root, None)
            library = BackgroundLibrary(settings.python, path, self._on_news)
            self._libraries[settings.root] = wanted, library
        return library

    def look_at_libraries(self) -> None:
        for _, library in self._libraries.values():
            library.look_round_soon()

    def close(self) -> None:
        for _, library in self._libraries.values():
            library.stop()

    def forget_files(self) -> None:
        for project in self._projects.values():
            project.workspace.forget_files()
