"""A workspace that answers as if its buffers had been saved."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from twindoc.library import Library
from twindoc.project import cache
from twindoc.project.discovery import discover
from twindoc.project.files import read_source
from twindoc.project.messages import TwindocError
from twindoc.readers.names import Names, names_in
from twindoc.text.memos import memo
from twindoc.text.source import Source
from twindoc.workspace.settings import Settings
from twindoc.workspace.targets import SPHINX_LABELS, SUFFIXES, Targets, names_of
from twindoc.workspace.workspace import Workspace

_names_in = memo(16)(names_in)


class NamedTargets(Targets):
    """Of these files, whether or not the disk has them so."""

    def __init__(self, root: Path, files: dict[Path, Names]) -> None:
        self._root, self.files = root, files
        self.labels = SPHINX_LABELS.union(*(names.labels for names in files.values()))
        self.titles = set[str]().union(*(names.titles for names in files.values()))
        self.references = set[str]().union(*(names.references for names in files.values()))
        self.fragments = set[str]().union(*(names.fragments for names in files.values()))


class UnsavedWorkspace(Workspace):
    def __init__(self, settings: Settings, library: Library | None = None, use_cache: bool = True) -> None:
        super().__init__(settings, library, use_cache)
        self._saved: dict[str, dict[Path, Names]] = {}  # by root
        self._laid_over: dict[str, tuple[dict[Path, Names], NamedTargets]] = {}

    def forget_files(self) -> None:
        super().forget_files()
        self._saved.clear()
        self._laid_over.clear()

    def source(self, path: Path) -> Source:
        """A buffer will be saved in the encoding that its file has."""
        source = super().source(path)
        if path.absolute() in self.buffers:
            with suppress(TwindocError):
                return replace(read_source(path), text=source.text)
        return source

    def targets(self, root: str) -> NamedTargets:
        if root not in self._saved:
            memo = cache.FileMemo(f"targets-{cache.digest(Path(root))}", self.use_cache)
            files = discover([Path(root)], SUFFIXES) if Path(root).is_dir() else []
            self._saved[root] = {file: Names(*memo.get(file, names_of)) for file in files}
            memo.store()
        inside = (path for path in self.buffers if path.is_relative_to(root))
        unsaved = {path: _names_in(self.buffers[path]) for path in inside if path.suffix.lower() in SUFFIXES}
        if root not in self._laid_over or self._laid_over[root][0] != unsaved:
            self._laid_over[root] = unsaved, NamedTargets(Path(root), self._saved[root] | unsaved)
        return self._laid_over[root][1]
