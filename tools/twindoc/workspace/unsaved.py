"""A workspace that answers as if its buffers had been saved."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from twindoc.library import Library
from twindoc.project.files import read_source
from twindoc.project.messages import TwindocError
from twindoc.readers.names import Names, names_in
from twindoc.text.memos import memo
from twindoc.text.source import Source
from twindoc.workspace.settings import Settings
from twindoc.workspace.targets import SUFFIXES, Targets
from twindoc.workspace.workspace import Workspace

_names_in = memo(16)(names_in)


class UnsavedWorkspace(Workspace):
    def __init__(self, settings: Settings, library: Library | None = None, use_cache: bool = True) -> None:
        super().__init__(settings, library, use_cache)
        self._laid_over: dict[str, tuple[dict[Path, Names], Targets]] = {}

    def forget_files(self) -> None:
        super().forget_files()
        self._laid_over.clear()

    def source(self, path: Path) -> Source:
        """A buffer will be saved in the encoding that its file has."""
        source = super().source(path)
        if path.absolute() in self.buffers:
            with suppress(TwindocError):
                return replace(read_source(path), text=source.text)
        return source

    def targets(self, root: str) -> Targets:
        inside = (path for path in self.buffers if path.is_relative_to(root))
        unsaved = {path: _names_in(self.buffers[path]) for path in inside if path.suffix.lower() in SUFFIXES}
        if root not in self._laid_over or self._laid_over[root][0] != unsaved:
            self._laid_over[root] = unsaved, Targets(Path(root), super().targets(root).files | unsaved)
        return self._laid_over[root][1]
