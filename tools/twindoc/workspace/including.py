"""The files that a page includes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from twindoc import readers
from twindoc.document import Block, Document, Kind
from twindoc.project.files import paths_named
from twindoc.project.messages import TwindocError
from twindoc.text.lines import Line, dedented, source_lines, trimmed
from twindoc.text.source import Source
from twindoc.workspace.workspace import Workspace

_RANGE = re.compile(r"(?P<first>\d*)(?P<dash>-?)(?P<last>\d*)")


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


def listings_in(workspace: Workspace, page: Document) -> Iterator[list[Line]]:
    """The Python that it shows from other files, as if that stood at the directive."""
    for block in page.blocks:
        is_python = block.name.endswith("include") and block.argument and is_listing(block)
        file = file_of(workspace, page, block) if is_python and lists_an_example(block) else None
        with suppress(TwindocError):
            if file and (lines := listed_lines(workspace.source(file), block)):
                yield [Line.near(line.text, block.argument[0].start) for line in lines]


def is_listing(block: Block) -> bool:
    return block.name == "literalinclude" or not block.options.keys().isdisjoint(("code", "literal"))


def lists_an_example(block: Block) -> bool:
    """Not if it lists one definition or a diff, which is shown to be read and not to be run."""
    if not block.options.keys().isdisjoint(("pyobject", "diff")):
        return False
    language = block.options.get("language") or block.options.get("code")
    return (language or Path(block.argument[0].text).suffix[1:]).lower().startswith("py")


def listed_lines(source: Source, block: Block) -> list[Line]:
    """Sphinx cuts at the markers first, and counts `lines` in what is left."""
    lines = lines_taken([line.normalised() for line in source_lines(source)], block)
    if numbers := block.options.get("lines"):
        ranges = filter(None, map(_RANGE.fullmatch, numbers.replace(" ", "").split(",")))
        lines = [line for each in ranges for line in lines[_as_slice(each)]]
    return dedented(trimmed(lines))


def _as_slice(numbers: re.Match[str]) -> slice:
    last = numbers["last"] if numbers["dash"] else numbers["first"]
    return slice(int(numbers["first"] or 1) - 1, int(last) if last else None)
