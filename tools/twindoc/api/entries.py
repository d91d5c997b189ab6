"""One documented parameter, in any of the spellings of `- **x** (Tensor，可选) - …`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from twindoc.api.style import OPTIONAL_MARK
from twindoc.document import Block, InlineKind, Kind, Run
from twindoc.text.lines import Line
from twindoc.text.memos import memo

_WORD = r"(?:\\?\*){0,2}[A-Za-z_](?:\\?\w)*"
_NAMES = rf"{_WORD}(?: ?[,，、/] ?{_WORD})*"
_NAME = re.compile(
    rf"\*\* ?(?P<bold>{_NAMES}) ?\*\*|(?P<ticks>``?)(?P<quoted>{_NAMES})(?P=ticks)|(?P<bare>{_WORD})",
    re.ASCII,
)
_OPENING = re.compile(r" *[(（]")
_BRACKET = re.compile(r"[(（)）]")
_SEPARATOR = re.compile(r"(?: *(?:[–—：]|-(?![\d>])|:(?![\w:]+:`)))* *")
_OPTIONAL = re.compile(
    rf"[\s,，|、]*(?:{OPTIONAL_MARK}(?:的|项|参数)?|\b[Oo]ptional\b(?!\[))(?:\s*$|\s*[,，|、]\s*)"
)
_OPENS_ITEM = (Kind.PARAGRAPH, Kind.DEFINITION_LIST, Kind.DEFINITION_ITEM, Kind.TERM)
_BARE_NAME = re.compile(r"[A-Za-z_](?:\\?\w)*")
_FIELD = re.compile(r"(param|parameter|arg|argument|key|keyword) +(?:(?P<type>.+) +)?(?P<name>[\\*]*\w+)")
_TYPE = re.compile(r"(?:kw|[ry])?type ")

_Places = tuple[int, int]


class Head(NamedTuple):
    """What stands before the description. Positions count from the start of the run."""

    run: Run
    name_at: _Places
    bold: bool
    brackets: _Places | None  # where the two brackets round the type stand
    end: int

    @classmethod
    def read(cls, run: Run) -> Head | None:
        first = run.inlines[0] if run.inlines else None
        bold_end = first.end if first and first.kind is InlineKind.STRONG and not first.start else 0
        places = _head_places(run.text, bold_end)
        return cls(run, *places) if places else None

    @property
    def name(self) -> Line:
        return self.run.cut(*self.name_at)

    @property
    def separator(self) -> str:
        return self.run.text[self.brackets[1] + 1 : self.end] if self.brackets else ""


@memo()  # several rules ask for the heads of a page, and many pages share them
def _head_places(text: str, bold_end: int) -> tuple[_Places, bool, _Places | None, int] | None:
    name = _NAME.match(text)
    if name and name["bare"] and bold_end:  # in `**x (int)**`, the stars are not those of **kwargs
        name = _NAME.match(text, 2)
    if not name:
        return None
    brackets = _brackets(text, name.end())
    after = brackets[1] + 1 if brackets else name.end()
    if name.start():
        if text[after : bold_end - 2].strip(" :："):
            return None
        after = bold_end
    separator = _SEPARATOR.match(text, after)
    assert separator
    is_bold = bool(name["bold"] or name.start())
    is_call = text.startswith("(", name.end())
    if not is_bold and not separator[0].strip() and (is_call or not brackets):
        return None
    return name.span(name.lastgroup or 0), is_bold, brackets, separator.end()


def _brackets(text: str, position: int) -> _Places | None:
    if opening := _OPENING.match(text, position):
        depth = 0
        for bracket in _BRACKET.finditer(text, opening.end() - 1):
            depth += 1 if bracket[0] in "(（" else -1
            if not depth:
                return opening.end() - 1, bracket.start()
    return None


def item_head(item: Block) -> Head | None:
    """The head of a list item, even when a deeper second line has made the first a term."""
    block = item
    while block.children and not block.run:
        block = block.children[0]
        if block.kind not in _OPENS_ITEM:
            return None
    return Head.read(block.run) if block.run else None


@dataclass(eq=False)
class Entry:
    name: str  # without stars
    name_at: Line
    bracketed: Line | None  # the type with its optional mark
    block: Block  # all that is said of it
    head: Head | None  # None for a `:param x:` field

    @property
    def type(self) -> str:
        return _OPTIONAL.sub("，", self.bracketed.text).strip("， ") if self.bracketed else ""

    @property
    def optional(self) -> bool:
        return bool(self.bracketed and _OPTIONAL.search(self.bracketed.text))

    @cached_property
    def text(self) -> Line:
        """The description, nested lists included."""
        first, *more = self.block.runs()
        start = self.head.end if self.head else len(first.text)
        return Line.join([first.cut(start), *more]).strip()


def bullet_entries(item: Block) -> Iterator[Entry]:
    if head := item_head(item):
        bracketed = head.run.cut(head.brackets[0] + 1, head.brackets[1]) if head.brackets else None
        for name in _BARE_NAME.finditer(head.run.text, *head.name_at):
            yield Entry(_bare(name[0]), head.run.cut(*name.span()), bracketed, item, head)


def field_entries(fields: Block) -> Iterator[Entry]:
    named = [(runs[0], runs[1:], field) for field in fields.children if (runs := field.runs())]
    typed = ((name.text.split()[-1], body[0]) for name, body, _ in named if body and _TYPE.match(name.text))
    types = {_bare(name): kind for name, kind in typed}
    for name, _, field in named:
        if match := _FIELD.fullmatch(name.text):
            written = name.cut(*match.span("type")) if match["type"] else types.get(_bare(match["name"]))
            yield Entry(_bare(match["name"]), name.cut(*match.span("name")), written, field, None)


def _bare(name: str) -> str:
    return name.replace("\\", "").lstrip("*")
