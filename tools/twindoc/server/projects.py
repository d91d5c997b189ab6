"""The project of each open file, kept for as long as its settings, glossaries and baseline stay the same."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from twindoc.findings.baseline import Baseline
from twindoc.lint.engine.checking import Checker
from twindoc.lint.linting import baseline_file
from twindoc.lint.options import Choice
from twindoc.project.cache import stamp
from twindoc.server.background import BackgroundLibrary, ForbiddenLibrary
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace


class Project(NamedTuple):
    workspace: Workspace
    library: BackgroundLibrary
    checker: Checker
    baseline: Baseline
    stamps: list[list[int]]


class Projects:
    def __init__(self, settings_for: Callable[[Path], Settings], on_change: Callable[[], None]) -> None:
        self.buffers: dict[Path, str] = {}  # all workspaces see them, since a twin may lie in another project
        self._settings_for, self._on_change = settings_for, on_change
        self._folders: list[Path] = []
        self._projects: dict[tuple[Path, bool], Project] = {}  # by root, and whether its code may run
        self._libraries: dict[Path, tuple[object, BackgroundLibrary]] = {}  # by root
        self._no_library = ForbiddenLibrary(None, (), on_change)

    def trust(self, folders: Iterable[Path]) -> None:
        """The editor's workspace. No code is run for what lies elsewhere."""
        self._folders = [folder.resolve() for folder in folders if folder.is_dir()]
        if self._folders and not self._is_trusted(Path.cwd()):  # a worker imports from there too
            os.chdir(self._folders[0])
        for root in [root for root in self._libraries if not self._is_trusted(root)]:
            self._drop_library(root)

    def _is_trusted(self, path: Path) -> bool:
        return any(map(path.resolve().is_relative_to, self._folders))

    def of(self, file: Path) -> Project:
        settings = self._settings_for(file.parent)
        stamps = list(map(stamp, [baseline_file(settings), *settings.glossaries]))
        may_run = all(map(self._is_trusted, (file, settings.root, settings.table.path)))
        key = settings.root, may_run
        project = self._projects.get(key)
        if not project or (project.workspace.settings, project.stamps) != (settings, stamps):
            library = self._library(settings) if may_run else self._no_library
            workspace = Workspace(settings, library)
            workspace.buffers = self.buffers
            checker, baseline = Checker(workspace, Choice()), Baseline(baseline_file(settings))
            project = self._projects[key] = Project(workspace, library, checker, baseline, stamps)
        return project

    def _library(self, settings: Settings) -> BackgroundLibrary:
        """It outlives changes to other settings, which spares importing it again."""
        # `lint` finds a package in the working directory, and an editor may have been started anywhere.
        path = settings.path if settings.root == Path.cwd() else (*settings.path, str(settings.root))
        wanted = settings.python, path
        kept, library = self._libraries.get(settings.root, (None, None))
        if library is None or kept != wanted:
            if library:
                self._drop_library(settings.root)
            library = BackgroundLibrary(settings.python, path, self._on_change)
            self._libraries[settings.root] = wanted, library
        return library

    def _drop_library(self, root: Path) -> None:
        self._libraries.pop(root)[1].stop()
        self._projects.pop((root, True), None)

    def notice_library_changes(self) -> None:
        for _, library in self._libraries.values():
            library.notice_changes_soon()

    def close(self) -> None:
        self._no_library.stop()
        for _, library in self._libraries.values():
            library.stop()

    def forget_files(self) -> None:
        for project in self._projects.values():
            project.workspace.forget_files()
