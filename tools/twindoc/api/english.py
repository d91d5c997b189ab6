"""The English that a Chinese page translates: its twin page, or a docstring."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from twindoc.api.examples import find_examples, without_examples
from twindoc.api.locate import locate_docstring
from twindoc.api.record import Api, docstring_api
from twindoc.api.signature import Signature
from twindoc.api.snippets import Snippet
from twindoc.document import Document, Owner
from twindoc.library import Description
from twindoc.project.files import shown
from twindoc.text.lines import Line, source_lines
from twindoc.text.source import Source

Describe = Callable[[str], object]  # gives a Description where there is one


@dataclass
class English:
    page: Document
    api: Api
    description: Description | None = None  # when the text is a docstring
    around: English | None = None  # the twin page that copies the docstring, and may add to it

    @classmethod
    def of_page(cls, page: Document) -> English:
        return cls(page, docstring_api(page, Signature(page.lines[0], "", None), "page"))

    @classmethod
    def of_docstring(cls, description: Description) -> English:
        from twindoc.readers.python.container import read_docstring  # Sphinx is slow to import

        source = Source(Path(description.name), description.docstring)
        lines = source_lines(source)
        kept = [lines[index] for index, _ in without_examples(description.docstring)]
        page = read_docstring(source, kept or [Line.at("", 0)], Owner(description.kind))
        signature = Signature(Line.at("", 0), description.name, description.parameters)
        return cls(page, docstring_api(page, signature, description.kind), description)

    @cached_property
    def examples(self) -> list[Snippet]:
        return find_examples(self.description.docstring) if self.description else []

    def holder(self, mention: Line) -> English:
        """This text, or the page round it: whichever a line comes from."""

        def holds(english: English) -> bool:
            return english.page.source.text.startswith(mention.text.partition("\n")[0], mention.start)

        return self.around if self.around and holds(self.around) and not holds(self) else self

    @cached_property
    def _located(self) -> tuple[Source, list[Line]] | None:
        return locate_docstring(self.description) if self.description else None

    def where(self, offset: int) -> str:
        """The file and line of a place in the English; the API's name for compiled code."""
        source, line = self.page.source, self.page.source.line_number(offset)
        if self.description:
            if not self._located:
                return self.description.name
            source, lines = self._located
            line = source.line_number(lines[line - 1].offsets[-1])
        return f"{shown(source.path)}:{line}"


def english_of(api: Api, twin: Document | None, twin_apis: list[Api], describe: Describe) -> English | None:
    """A twin page's own words come first; where it copies or lacks them, the docstring's."""
    name, around = api.name, None
    if twin and (same := next((each for each in twin_apis if each.name == name), None)):
        around, spans = English(twin, same), [block.span for block in same.blocks]
        texts = (copy for copy in twin.copies if copy.part == "text")
        copied = [copy for copy in texts if any(start <= copy.target.start <= end for start, end in spans)]
        if not copied:
            return around
        name = copied[0].name
    description = describe(name)
    if not isinstance(description, Description) or not description.docstring:
        return None
    if description.kind == "data" and description.parameters is None:  # that docstring is its class's
        return None
    return replace(English.of_docstring(description), around=around)
