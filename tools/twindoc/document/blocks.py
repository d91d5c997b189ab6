"""The blocks of a document."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto

from twindoc.document.inlines import Run
from twindoc.text.lines import Line
from twindoc.text.source import Span

PYTHON_LANGUAGES = ("", "python", "python3", "py", "py3", "pycon", "ipython", "ipython3", "default")


class Kind(IntEnum):
    ROOT = auto()
    FRAGMENT = auto()  # text that is parsed by itself: a notebook's cell, or a side of a catalogue's entry
    SECTION = auto()
    TITLE = auto()
    PARAGRAPH = auto()
    VERSE_LINE = auto()
    QUOTE = auto()
    FOOTNOTE = auto()  # or a citation
    TABLE = auto()
    BOX = auto()  # an extension's frame round ordinary blocks: a tab, a card...

    BULLET_LIST = auto()
    NUMBERED_LIST = auto()
    ITEM = auto()
    DEFINITION_LIST = auto()
    DEFINITION_ITEM = auto()
    TERM = auto()
    DEFINITION = auto()
    FIELD_LIST = auto()

    CODE = auto()  # may name its language and take options
    LITERAL = auto()  # text set as it is, with no language
    SESSION = auto()  # bare lines that start with >>>
    TEST = auto()  # a block of sphinx.ext.doctest
    CELL = auto()  # a notebook's code
    MATH = auto()

    NOTE = auto()  # or a warning, a tip...
    IMAGE = auto()
    LEGEND = auto()
    DECLARATION = auto()  # of a function, a class...
    MODULE = auto()  # names the module of the declarations that follow
    COPY = auto()  # of part of a docstring
    INCLUDE = auto()  # of text that is not in the file
    TOCTREE = auto()
    LABEL = auto()  # a name for what follows
    ADDRESS = auto()  # a name for a link's target
    COMMENT = auto()
    FOREIGN = auto()  # a directive that twindoc does not know: its body may be anything
    OTHER = auto()


_CODE_KINDS = frozenset({Kind.CODE, Kind.LITERAL, Kind.SESSION, Kind.CELL})
_LIST_KINDS = frozenset({Kind.BULLET_LIST, Kind.NUMBERED_LIST, Kind.DEFINITION_LIST, Kind.FIELD_LIST})


@dataclass(eq=False, slots=True)
class Block:
    kind: Kind
    parent: Block | None = field(default=None, repr=False)
    children: list[Block] = field(default_factory=list)
    run: Run | None = None  # of a paragraph, title, term and the like
    lines: Sequence[Line] = ()  # as written, for a block that is not just prose
    name: str = ""  # of the directive that made it
    argument: Sequence[Line] = ()  # of a directive; a label's name; a comment's text
    options: Mapping[str, str] = field(default_factory=dict)
    body: Sequence[Line] = ()  # the code, the formula, or a directive's content
    other_side: Block | None = field(default=None, repr=False)  # of a catalogue's entry

    def walk(self) -> list[Block]:
        """This block and all within it, in reading order."""
        found, pending = [], [self]
        while pending:
            block = pending.pop()
            found.append(block)
            pending += block.children[::-1]
        return found

    def adopt(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            block.parent = self
            self.children.append(block)

    def ancestors(self) -> Iterator[Block]:
        block = self.parent
        while block:
            yield block
            block = block.parent

    def runs(self) -> list[Run]:
        return [block.run for block in self.walk() if block.run]

    @property
    def span(self) -> Span:
        pieces = [line for block in self.walk() for line in (block.run, *block.lines) if line and line.text]
        spans = [piece.span() for piece in pieces] or [Span(0, 0)]
        return Span(min(span.start for span in spans), max(span.end for span in spans))

    @property
    def is_list(self) -> bool:
        return self.kind in _LIST_KINDS

    @property
    def is_code(self) -> bool:
        return self.kind in _CODE_KINDS

    @property
    def language(self) -> str:
        return self.argument[0].text.lower() if self.argument else ""

    @property
    def may_be_python(self) -> bool:
        """Code that is marked as Python, or not marked as anything else."""
        return self.kind is Kind.SESSION or (self.kind is Kind.CODE and self.language in PYTHON_LANGUAGES)
