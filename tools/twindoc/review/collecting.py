"""The passages of many files, as plain data, which is kept between runs."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from twindoc import readers
from twindoc.project.files import shown
from twindoc.project.messages import TwindocError
from twindoc.project.progress import ProgressLine
from twindoc.workspace.counterpart import Counterpart
from twindoc.workspace.workspace import Evidence, Workspace


class Item(NamedTuple):
    """One passage to review."""

    key: str
    en: str
    zh: str
    about: str
    original: str
    path: str  # as reports show it
    line: int
    twin: str  # the page that holds its English, if that is another


class FileItems(NamedTuple):
    path: Path
    items: list[Item]
    evidence: Evidence
    error: TwindocError | None = None

    @property
    def pages(self) -> list[Path]:
        """Itself, and its English twin."""
        return [self.path, *map(Path, {item.twin for item in self.items if item.twin})]


def collect(workspace: Workspace, paths: Sequence[Path]) -> list[FileItems]:
    memo, still_holds = workspace.memo("review"), partial(workspace.still_holds, today={})
    files: list[FileItems] = []
    with ProgressLine() as progress:
        for path in paths:
            progress.show(len(files), len(paths), path.name)
            if known := memo.recall(str(path), still_holds):
                files.append(FileItems(path, list(map(Item._make, known[0])), known[1]))
                continue
            files.append(file := _read(workspace, path))
            if not file.error:
                memo.note(str(path), list(map(tuple, file.items)), file.evidence)
    memo.store()
    return files


def _read(workspace: Workspace, path: Path) -> FileItems:
    with workspace.noting() as evidence:
        try:
            return FileItems(path, list(_items(workspace, path)), evidence)
        except TwindocError as error:
            return FileItems(path, [], evidence, error)


def _items(workspace: Workspace, path: Path) -> Iterator[Item]:
    source, name = workspace.source(path), shown(path)
    if source.text.isascii() and "\\u" not in source.text:  # a notebook may write Chinese as escapes
        return
    for document in readers.read(source, workspace.settings.boxes):
        counterpart = Counterpart(document, workspace)
        for text in counterpart.review_texts:
            twin = shown(counterpart.twin.source.path) if text.english.text and counterpart.twin else ""
            sides, line = (text.english.text, text.chinese.text), source.line_number(text.chinese.start)
            yield Item(text.key, *sides, text.about, text.original or "", name, line, twin)
