"""A workspace that answers as if its buffers had been saved."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from twindoc.project.files import read_source
from twindoc.project.messages import TwindocError
from twindoc.readers.names import Names, names_in
from twindoc.text.memos import memo
from twindoc.text.source import Source
from twindoc.workspace.targets import SUFFIXES, Targets
from twindoc.workspace.workspace import Workspace

_names_in = memo(16)(names_in)


class UnsavedWorkspace(Workspace):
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
        return _laid_over(root, super().targets(root), tuple(unsaved.items()))


@memo(4)  # most keystrokes change no name
def _laid_over(root: str, saved: Targets, unsaved: tuple[tuple[Path, Names], ...]) -> Targets:
    return Targets(Path(root), saved.files | dict(unsaved))
