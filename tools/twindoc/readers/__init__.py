"""From a file to documents, and from a change in a document back to the file.

A file is a *container* of text in some *markup*. Each is a module, which is imported when a file needs it.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

if TYPE_CHECKING:
    from twindoc.document import Document, Markup
    from twindoc.text.lines import Line
    from twindoc.text.source import Edit, Source

_CONTAINERS = {".rst": "whole_file", ".py": "python.container"}

SUFFIXES = tuple(_CONTAINERS)
CODE_SUFFIXES = (".py",)
PAGE_SUFFIXES = (".rst",)


class Container(Protocol):
    def read(self, source: Source) -> list[Document]: ...

    def encode(self, source: Source, offset: int, text: str) -> str | None:
        """The text as it must be written at this place; None if it cannot be."""


class MarkupReader(Protocol):
    def parse(self, source: Source, lines: Sequence[Line]) -> Document: ...

    def realign(self, document: Document, edits: Sequence[Edit]) -> list[Edit]:
        """The further edits that keep titles and tables in line with these."""


@lru_cache(maxsize=64)
def container_of(path: Path) -> Container:
    return cast(Container, import_module(f"{__name__}.{_CONTAINERS.get(path.suffix, 'whole_file')}"))


@cache
def reader_of(markup: Markup) -> MarkupReader:
    return cast(MarkupReader, import_module(f"{__name__}.{markup}.reader"))


def is_code(path: Path) -> bool:
    return path.suffix in CODE_SUFFIXES


def read(source: Source) -> list[Document]:
    """A page is one document, and a Python file has one for each public docstring."""
    return container_of(source.path).read(source)
