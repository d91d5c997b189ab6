"""The container that is all markup: an ordinary page."""

from __future__ import annotations

from twindoc.document import Document
from twindoc.readers import reader_of
from twindoc.readers.limits import check_page
from twindoc.text.lines import source_lines
from twindoc.text.source import Source


def read(source: Source) -> list[Document]:
    check_page(source, len(source.text), source.text.count("\n"))
    return [reader_of("rst").parse(source, source_lines(source))]


def encode(source: Source, offset: int, text: str) -> str | None:
    return text.replace("\n", source.line_end(offset)) if "\n" in text else text
