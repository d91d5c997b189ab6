"""The container that is all markup: an ordinary page."""

from collections.abc import Collection

from twindoc.document import CODE, Document, Kind
from twindoc.readers import MARKUPS, reader_of
from twindoc.readers.limits import check_page
from twindoc.text.lines import source_lines
from twindoc.text.source import Source


def read(source: Source, boxes: Collection[str]) -> list[Document]:
    check_page(source, source.text)
    markup = MARKUPS.get(source.path.suffix.lower(), "rst")
    page = reader_of(markup).parse(source, source_lines(source), boxes)
    first = next((block for block in page.root.children if block.kind is not Kind.COMMENT), page.root)
    if first.kind is Kind.FIELD_LIST:  # the page's metadata
        for run in first.runs():
            run.masked = CODE * len(run.text)
    return [page]


def encode(source: Source, offset: int, text: str) -> str | None:
    return text.replace("\n", source.line_end(offset)) if "\n" in text else text
