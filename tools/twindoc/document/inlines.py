"""A run of inline text, and the view of it in which only prose can be read."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from twindoc.text.lines import Line

if TYPE_CHECKING:
    from twindoc.document.blocks import Block

# Stand-ins, one for each character that they hide.
CODE = "\ue000"  # machine text: literals, formulas, roles, addresses
MARK = "\ue001"  # markup that readers do not see, such as the stars round bold text

PENDING = "【待翻译"  # opens the mark on English that waits for its translator
BARE_COPY = "COPY-FROM:"  # the copy-from directive, as a line of plain text
BARE_COPY_LINE = re.compile(rf"^ *{BARE_COPY}(?P<target>.*)$", re.MULTILINE)


class InlineKind(IntEnum):
    EMPHASIS = auto()
    STRONG = auto()
    LITERAL = auto()
    MATH = auto()
    ROLE = auto()
    LINK = auto()
    IMAGE = auto()
    REFERENCE = auto()  # to a footnote or a substitution
    COPY = auto()  # a line that stands for an example from a docstring
    TAG = auto()  # markup that readers do not see
    BROKEN = auto()  # markup that the parser gave up on
    OTHER = auto()


class Inline(NamedTuple):
    """A piece of inline markup, from its first delimiter to its last. Places count from the run's start."""

    kind: InlineKind
    start: int
    end: int
    content: tuple[int, int]  # what stands between the delimiters; of a link with a caption, its target
    prose: tuple[int, int] | None = None  # the part that is read as text, such as that caption
    role: str = ""
    by_name: bool = False  # it needs a definition elsewhere in the document


@dataclass(eq=False, slots=True)
class Run(Line):
    """The text of one paragraph, title or term, with its lines joined by newlines."""

    inlines: tuple[Inline, ...]
    masked: str  # the prose: machine text is masked at equal length, but bold text and captions stay
    block: Block

    def raw(self, inline: Inline) -> str:
        return self.text[inline.start : inline.end]

    def content(self, inline: Inline) -> Line:
        return self.cut(*inline.content)

    def caption(self, inline: Inline) -> Line | None:
        return self.cut(*inline.prose) if inline.prose else None

    @property
    def has_copy(self) -> bool:
        return any(inline.kind is InlineKind.COPY for inline in self.inlines)

    def without(self, *kinds: InlineKind) -> str:
        """The text with the markup of these kinds masked; with no kind given, all of it."""
        hidden = [each._replace(prose=None) for each in self.inlines if not kinds or each.kind in kinds]
        return mask(self.text, hidden)


def mask(text: str, inlines: Iterable[Inline]) -> str:
    """Inlines come in order, and one may lie within another's prose."""
    for kind, start, end, _, prose, _, _ in inlines:
        if kind is InlineKind.BROKEN:
            continue
        if prose and prose[0] < prose[1]:
            first, last = prose
            hidden = MARK * (first - start) + text[first:last] + MARK * (end - last)
        else:
            hidden = (MARK if kind is InlineKind.TAG else CODE) * (end - start)
        text = text[:start] + hidden + text[end:]
    return text
