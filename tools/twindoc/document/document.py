"""A parsed page or docstring."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Literal, NamedTuple

from twindoc.document.blocks import Block, Kind
from twindoc.document.inlines import PENDING, Run
from twindoc.project.messages import Text
from twindoc.text.characters import KANA, count_han
from twindoc.text.lines import Line
from twindoc.text.source import Source, Span

Markup = Literal["rst"]

_LATIN_WORD = re.compile("[A-Za-z]{2,}")


class Trouble(Enum):
    SHORT_UNDERLINE = auto()
    SHORT_OVERLINE = auto()
    NO_BLANK_LINE = auto()
    UNINDENTED = auto()
    EMPTY_NOTE = auto()
    EMPTY_DIRECTIVE = auto()
    UNDEFINED_NAME = auto()
    BROKEN_INLINE = auto()
    OTHER = auto()


class Problem(NamedTuple):
    """One of the parser's own complaints."""

    code: Trouble
    severity: Literal["hint", "warning", "error"]  # after an error, text may have been lost
    span: Span
    advice: Text
    name: str = ""  # that it is about


class Copy(NamedTuple):
    """Where a page asks for part of a docstring."""

    target: Line  # name[:block]
    part: str  # "example" or "text"

    @property
    def name(self) -> str:
        return split_target(self.target.text)[0]

    @property
    def block(self) -> str:
        return split_target(self.target.text)[1]


def split_target(target: str) -> tuple[str, str]:
    name, _, block = target.partition(":")
    return name.strip(), block.strip()


class Owner(NamedTuple):
    """What a docstring documents."""

    kind: str
    signature: Line | None = None


@dataclass(eq=False)
class Document:
    source: Source
    markup: Markup
    lines: list[Line]
    root: Block
    problems: Sequence[Problem] = ()
    copies: Sequence[Copy] = ()
    owner: Owner | None = None  # None for a page

    def __post_init__(self) -> None:
        self.blocks = self.root.walk()
        self.runs: list[Run] = [block.run for block in self.blocks if block.run]
        self._by_kind: dict[Kind, list[Block]] = defaultdict(list)
        for block in self.blocks:
            self._by_kind[block.kind].append(block)

    def all(self, kind: Kind) -> list[Block]:
        return self._by_kind[kind]

    def above(self, block: Block, kind: Kind) -> list[Block]:
        """The blocks of a kind that come before one."""
        return [each for each in self.blocks[: self.blocks.index(block)] if each.kind is kind]

    def discard(self) -> None:
        """Undo the links upward, so that it is freed at once. The collector is slow to find such cycles."""
        for block in self.blocks:
            block.parent = block.run = None

    def line_index(self, offset: int) -> int:
        """Which of `lines` holds a place in the source."""
        starts = self._line_starts
        return starts[max(0, bisect_right(starts, (offset, len(self.lines))) - 1)][1]

    @cached_property
    def _line_starts(self) -> list[tuple[int, int]]:
        # A docstring's lines may have been reordered, and its blank ones made up.
        return sorted((line.start, index) for index, line in enumerate(self.lines) if line.text) or [(0, 0)]

    @cached_property
    def prose(self) -> str:
        """All runs in one text, for a quick look before reading them one by one."""
        return "\n".join([run.masked for run in self.runs])

    @cached_property
    def is_chinese(self) -> bool:
        """Chinese, not Japanese, and more than a few words quoted in an English page."""
        if PENDING in self.prose:
            return True
        han = count_han(self.prose)
        if han <= 5 * len(KANA.findall(self.prose)):
            return False
        most_words = (len(self.prose) - han) // 2  # spares most pages the counting
        return han * 4 >= most_words or han * 4 >= len(_LATIN_WORD.findall(self.prose))
