"""One documented parameter, in any of the spellings of `- **x** (Tensor，可选) - …`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from twindoc.pages.lines import Line
from twindoc.pages.model import Block
from twindoc.pages.prose import Run

_WORD = r"(?:\\?\*){0,2}[A-Za-z_](?:\\?\w)*"
_NAMES = rf"{_WORD}(?: ?[,，、/] ?{_WORD})*"
_NAME = re.compile(
    rf"\*\* ?(?P<bold>{_NAMES}) ?\*\*|(?P<ticks>``?)(?P<quoted>{_NAMES})(?P=ticks)|(?P<bare>{_WORD})",
    re.ASCII,
)
_OPENING = re.compile(r" *[(（]")
_BRACKET = re.compile(r"[(（)）]")
_SEPARATOR = re.compile(r"(?: *(?:[–—：]|-(?![\d>])|:(?![\w:]+:`)))* *")
_OPTIONAL = re.compile(r"[\s,，|、]*(?:可选的?|可选项|可选参数|\b[Oo]ptional\b(?!\[))(?:\s*$|\s*[,，|、]\s*)")
_FIELD = re.compile(r"(param|parameter|arg|argument|key|keyword) +(?:(?P<type>.+) +)?(?P<name>[\\*]*\w+)")


@dataclass(frozen=True)
class Head:
    """What stands before the description. Positions count from the start of the run."""

    run: Run
    name: Line
    bold: bool
    brackets: tuple[int, int] | None  # where the two brackets round the type stand
    end: int

    @classmethod
    @lru_cache(maxsize=256)  # several rules ask for the heads of a page
    def read(cls, run: Run) -> Head | None:
        # In `**x (int)**`, the stars are not those of **kwargs.
        all_bold = run.inlines[0].end if run.inlines and run.inlines[0][:2] == ("strong", 0) else 0
        name = _NAME.match(run.text)
        if name and name["bare"] and all_bold:
            name = _NAME.match(run.text, 2)
        if not name:
            return None
        brackets = _brackets(run.text, name.end())
        after = brackets[1] + 1 if brackets else name.end()
        if name.start():
            if run.text[after : all_bold - 2].strip(" :："):
                return None
            after = all_bold
        separator = _SEPARATOR.match(run.text, after)
        assert separator
        is_call = brackets and brackets[0] == name.end() and run.text[name.end()] == "("
        if not name["bold"] and not name.start() and not separator[0].strip() and (is_call or not brackets):
            return None
        group = next(group for group in ("bold", "quoted", "bare") if name[group])
        return cls(
            run, run.cut(*name.span(group)), bool(name["bold"] or name.start()), brackets, separator.end()
        )

    @property
    def inside(self) -> Line | None:
        return self.run.cut(self.brackets[0] + 1, self.brackets[1]) if self.brackets else None

    @property
    def separator(self) -> str:
        return self.run.text[self.brackets[1] + 1 : self.end] if self.brackets else ""


def _brackets(text: str, position: int) -> tuple[int, int] | None:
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
        if block.kind not in ("paragraph", "definition_list", "definition_list_item", "term"):
            return None
    return Head.read(block.run) if block.run else None


@dataclass(frozen=True)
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
        for name in re.finditer(r"[A-Za-z_](?:\\?\w)*", head.name.text):
            yield Entry(name[0].replace("\\", ""), head.name.cut(*name.span()), head.inside, item, head)


def field_entries(fields: Block) -> Iterator[Entry]:
    named = [(runs[0], runs[1:], field) for field in fields.children if (runs := field.runs())]
    types = {
        _bare(name.text.split()[-1]): body[0] for name, body, _ in named if body and "type " in name.text[:7]
    }
    for name, _, field in named:
        if match := _FIELD.fullmatch(name.text):
            written = name.cut(*match.span("type")) if match["type"] else types.get(_bare(match["name"]))
            yield Entry(_bare(match["name"]), name.cut(*match.span("name")), written, field, None)


def _bare(name: str) -> str:
    return name.replace("\\", "").lstrip("*")
