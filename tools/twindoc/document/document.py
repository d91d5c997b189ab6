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
from twindoc.document.inlines import BARE_COPY, BARE_COPY_LINE, MARK, PENDING, Inline, Run
from twindoc.project.messages import Text
from twindoc.text.characters import HAS_HAN, KANA, count_han, is_traditional
from twindoc.text.lines import Line
from twindoc.text.source import Source, Span

Markup = Literal["rst", "markdown", "plain"]

_JINJA = re.compile(r"\s*\{%-? *(?:block|elif|endfor|endif|extends|for|if|macro|set)\b")
_TRADITIONAL_LOCALE = re.compile(r'^"Language: *zh[-_](?:TW|HK|MO|Hant)', re.MULTILINE | re.IGNORECASE)
_HEADER = 2000  # characters in which a catalogue names its language
_LATIN_WORD = re.compile("[A-Za-z]{2,}")
_BILINGUAL_SHARE = 2 / 3  # English paragraphs for each Chinese one, at least
_HAN_PER_KANA = 5  # with no more than this, a text is Japanese
_WORDS_PER_HAN = 4  # with more Latin words than this, it is English


class Trouble(Enum):
    SHORT_UNDERLINE = auto()
    SHORT_OVERLINE = auto()
    NO_BLANK_LINE = auto()
    UNINDENTED = auto()
    EMPTY_NOTE = auto()
    EMPTY_DIRECTIVE = auto()
    UNDEFINED_NAME = auto()
    UNDEFINED_FOOTNOTE = auto()
    BROKEN_INLINE = auto()
    UNCLOSED_FENCE = auto()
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
    is_public: bool = True
    fenced: Sequence[list[Line]] = ()  # the Python in Markdown's fences, whose lines the document has blank


@dataclass(eq=False)
class Document:
    source: Source
    markup: Markup
    lines: list[Line]
    root: Block
    problems: Sequence[Problem] = ()
    owner: Owner | None = None  # None for a page

    def __post_init__(self) -> None:
        self.blocks = self.root.walk()
        self.runs: list[Run] = [block.run for block in self.blocks if block.run]
        self._by_kind: dict[Kind, list[Block]] = defaultdict(list)
        for block in self.blocks:
            self._by_kind[block.kind].append(block)

    @classmethod
    def of_fragments(cls, source: Source, markup: Markup, parts: Sequence[Document | Block]) -> Document:
        """One document for a file whose pieces are parsed by themselves."""
        pieces = [part for part in parts if isinstance(part, Document)]
        for piece in pieces:
            piece.root.kind, piece.root.lines = Kind.FRAGMENT, piece.lines
        root = Block(Kind.ROOT)
        root.adopt([part.root if isinstance(part, Document) else part for part in parts])
        lines = [line for piece in pieces for line in piece.lines] or [Line.at("", 0)]
        problems = [problem for piece in pieces for problem in piece.problems]
        return cls(source, markup, lines, root, problems)

    def all(self, kind: Kind) -> list[Block]:
        return self._by_kind[kind]

    def above(self, block: Block, kind: Kind) -> list[Block]:
        """The blocks of a kind that come before one."""
        return [each for each in self.blocks[: self.blocks.index(block)] if each.kind is kind]

    def discard(self) -> None:
        """Undo the links upward, so that it is freed at once. The collector is slow to find such cycles."""
        for block in self.blocks:
            block.parent = block.run = None

    def fragment_at(self, offset: int) -> Block | None:
        """The cell or the entry that holds a place."""
        fragments = self.all(Kind.FRAGMENT)
        index = bisect_right(fragments, offset, key=lambda block: block.lines[0].start if block.lines else 0)
        return fragments[index - 1] if index else None

    def line_index(self, offset: int) -> int:
        """Which of `lines` holds a place in the source."""
        starts = self._line_starts
        return starts[max(0, bisect_right(starts, (offset, len(self.lines))) - 1)][1]

    def line_at(self, offset: int) -> Line:
        return self.lines[self.line_index(offset)]

    @cached_property
    def _line_starts(self) -> list[tuple[int, int]]:
        # A docstring's lines may have been reordered, and its blank ones made up.
        return sorted((line.start, index) for index, line in enumerate(self.lines) if line.text) or [(0, 0)]

    @cached_property
    def inlines(self) -> list[tuple[Run, Inline]]:
        return [(run, inline) for run in self.runs for inline in run.inlines]

    @cached_property
    def copies(self) -> list[Copy]:
        """Directives and bare lines, in source order."""
        found = []
        if self.markup != "markdown" and BARE_COPY in self.source.text:
            for line in self.lines_outside_code(Kind.COMMENT):
                if match := BARE_COPY_LINE.match(line.text):
                    found.append(Copy(line.cut(*match.span("target")).strip(), "example"))
        for block in self.all(Kind.COPY):
            part = block.options.get("part", "example")
            found += [Copy(target, "text" if part == "all" else part) for target in block.argument[:1]]
        return sorted(found, key=lambda copy: copy.target.start)

    def lines_outside_code(self, *more_kinds: Kind) -> list[Line]:
        quoting = (block for block in self.blocks if block.is_code or block.kind in more_kinds)
        ends = {line.offsets[-1] for block in quoting for line in block.lines}
        return [line for line in self.lines if line.offsets[-1] not in ends]

    @cached_property
    def prose(self) -> str:
        """All runs in one text, for a quick look before reading them one by one."""
        return "\n".join([run.masked for run in self.runs])

    @cached_property
    def is_template(self) -> bool:
        """Its markup is whole only once Jinja has filled it in."""
        return "{%" in self.source.text and any(_JINJA.match(line.text) for line in self.lines_outside_code())

    @cached_property
    def is_traditional(self) -> bool:
        return is_traditional(self.prose) or bool(_TRADITIONAL_LOCALE.search(self.source.text, 0, _HEADER))

    @cached_property
    def is_bilingual(self) -> bool:
        """It says everything twice: in halves under the languages' names, or paragraph by paragraph."""
        labels = {run.masked.strip(f"{MARK} :：").lower() for run in self.runs}
        if labels & {"中文", "简体中文", "chinese"} and labels & {"english", "英文"}:
            return True
        paragraphs = [block.run.masked for block in self.all(Kind.PARAGRAPH) if block.run]
        english = sum(not HAS_HAN.search(text) and len(_LATIN_WORD.findall(text)) > 2 for text in paragraphs)
        return english > 1 and english >= _BILINGUAL_SHARE * sum(count_han(text) > 1 for text in paragraphs)

    @cached_property
    def is_chinese(self) -> bool:
        """Chinese, not Japanese, and more than a few words quoted in an English page."""
        if PENDING in self.prose:
            return True
        han, kana = count_han(self.prose), len(KANA.findall(self.prose))
        return han > _HAN_PER_KANA * kana and han * _WORDS_PER_HAN >= len(_LATIN_WORD.findall(self.prose))
