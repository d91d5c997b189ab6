"""The files that a page includes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from twindoc import readers
from twindoc.document import Block, Document, Kind
from twindoc.project.files import paths_named
from twindoc.project.messages import TwindocError
from twindoc.text.lines import Line, source_lines
from twindoc.workspace.workspace import Workspace


def included(workspace: Workspace, page: Document, above: tuple[Path, ...] = ()) -> Iterator[Document]:
    """Each as much of it as the page takes, and then what it includes itself. Lint reports what is absent."""
    for block in page.all(Kind.INCLUDE):
        file = file_of(workspace, page, block) if block.name == "include" and block.argument else None
        if file is None or file in (*above, page.source.path):
            continue
        try:
            part = part_of(workspace, page, block, file)
        except TwindocError:
            continue
        yield part
        yield from included(workspace, part, (*above, page.source.path))


def part_of(workspace: Workspace, page: Document, block: Block, file: Path) -> Document:
    source = workspace.source(file)
    markup = readers.MARKUPS.get(file.suffix.lower(), page.markup)
    lines = lines_taken(source_lines(source), block)
    return readers.reader_of(markup).parse(source, lines, workspace.settings.boxes)


def file_of(workspace: Workspace, page: Document, block: Block) -> Path | None:
    paths = paths_named(block.argument[0].text.strip(), page.source.path.absolute().parent)
    return next(filter(workspace.exists, map(Path, paths)), None)


def lines_taken(lines: list[Line], block: Block) -> list[Line]:
    """Sphinx looks for the end only after the start."""
    numbers = (block.options.get(name, "").strip() for name in ("start-line", "end-line"))
    lines = lines[slice(*(int(each) if each.lstrip("-").isdecimal() else None for each in numbers))]
    for option, shift in (("start-at", 0), ("start-after", 1)):
        if start := block.options.get(option):
            lines = lines[next((n + shift for n, line in enumerate(lines) if start in line.text), 0) :]
    for option, shift in (("end-before", 0), ("end-at", 1)):
        if end := block.options.get(option):
            lines = lines[: next((n + shift for n, line in enumerate(lines) if end in line.text), len(lines))]
    return lines
