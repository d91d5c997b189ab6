"""From a file to documents, and from a change in a document back to the file.

A file is a *container* of text in some *markup*. Each is a module, which is imported when a file needs it.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from twindoc.project.files import error_at
from twindoc.project.messages import Text, TwindocError, own_failure
from twindoc.readers.limits import too_deep
from twindoc.text.lines import Change, Line, source_lines
from twindoc.text.source import Edit, Source

if TYPE_CHECKING:
    from twindoc.document import Block, Document, Markup

MARKUPS: dict[str, Markup] = {".rst": "rst", ".md": "markdown", ".markdown": "markdown", ".mdx": "markdown"}
_CONTAINERS = {
    **dict.fromkeys(MARKUPS, "whole_file"),
    ".ipynb": "notebook",
    ".po": "gettext",
    ".py": "python.container",
}

SUFFIXES = tuple(_CONTAINERS)
PAGE_SUFFIXES = (*MARKUPS, ".ipynb")
CATALOGUE_SUFFIXES = (".po",)
CODE_SUFFIXES = (".py",)
NO_FILE = Path("<docstring>")


class ReaderFailure(TwindocError):
    """A fault of twindoc's own, not of the file."""


class Container(Protocol):
    def read(self, source: Source, boxes: Collection[str]) -> list[Document]: ...

    def encode(self, source: Source, offset: int, text: str) -> str | None:
        """The text as it must be written at this place; None if it cannot be."""


class MarkupReader(Protocol):
    def parse(self, source: Source, lines: Sequence[Line], boxes: Collection[str] = ()) -> Document:
        """`boxes` names a project's own directives that hold prose."""

    def realign(self, document: Document, block: Block, changes: Sequence[Change]) -> list[Change]:
        """The further changes that keep a title or a table in line with these changes to it."""


def container_of(path: Path) -> Container:
    name = _CONTAINERS.get(path.suffix.lower(), "whole_file")
    return cast(Container, import_module(f"{__name__}.{name}"))


@cache
def reader_of(markup: Markup) -> MarkupReader:
    """Plain text is read as reST, whose literals and lists it often borrows."""
    return cast(MarkupReader, import_module(f"{__name__}.{'rst' if markup == 'plain' else markup}.reader"))


def is_page(path: Path) -> bool:
    return path.suffix.lower() in PAGE_SUFFIXES


def is_code(path: Path) -> bool:
    return path.suffix.lower() in CODE_SUFFIXES


def is_catalogue(path: Path) -> bool:
    return path.suffix.lower() in CATALOGUE_SUFFIXES


def read(source: Source, boxes: Collection[str] = ()) -> list[Document]:
    """A page is one document. A Python file has one for each docstring, and a catalogue for each markup."""
    try:
        return container_of(source.path).read(source, boxes)
    except TwindocError:
        raise
    except RecursionError:
        raise too_deep(source, 0) from None
    except Exception as error:
        suffix = source.path.suffix
        cause = own_failure(error, Text(f"the reader of {suffix}", f" {suffix} 读取器"))
        raise ReaderFailure(error_at(source.path, None, cause).text, source.path) from error


def parse_text(text: str, markup: Markup, boxes: Collection[str] = ()) -> Document:
    """Markup that stands in no file."""
    source = Source(NO_FILE, text)
    return reader_of(markup).parse(source, source_lines(source), boxes)


def edits_for(source: Source, change: Change) -> list[Edit] | None:
    """None where the change cannot be written into the file."""
    first, *others = change.stretches()
    text = container_of(source.path).encode(source, first.start, change.text)
    if text is None or not change.is_written(source):
        return None
    return [Edit(first, text), *(Edit(span, "") for span in others)]
