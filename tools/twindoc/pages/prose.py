"""A run of inline text, and the view of it in which only prose can be read."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from twindoc.pages.lines import Line

if TYPE_CHECKING:
    from twindoc.pages.model import Block

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HAS_HAN = re.compile(f"[{HAN}]+")
KANA = re.compile("[ぁ-ゖァ-ヺ]")

# Stand-ins, one for each character that they hide.
CODE = "\ue000"  # machine text: literals, formulas, roles, addresses
MARK = "\ue001"  # markup that readers do not see, such as the stars round bold text

PENDING = "【待翻译"  # opens the mark on English that waits for its translator
COPY_FROM = re.compile(r"^ *COPY-FROM:(?P<target>.*)$", re.MULTILINE)
_URL = r"(?:\b|(?<![!-~]))(?:[a-z]{3,5}://|www\.|mailto:)[!-~]*[\w/#=&%~+-]"
_EMAIL = r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
# Markup that docutils did not recognise is still not prose.
_BROKEN = (
    rf":[a-z][\w:-]{{1,30}} ?(?=[`{CODE}])|:(?:math|ref|attr|class|func|meth):\w*"
    r"|`+[^`]*(?:`+_{0,2}|\Z)|\]\([^()\s]+\)|\$\$?[ -#%-~]+\$\$?"
)
_MACHINE = re.compile(f"{_BROKEN}|{_URL}|{_EMAIL}|{COPY_FROM.pattern}", re.ASCII | re.MULTILINE)
_MAYBE_MACHINE = re.compile(r"[`$@:]|\]\(|www\.")  # much quicker to look for
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_CAPTIONED = re.compile(r"`(?P<caption>[^`]*?)\s*<(?P<target>[^<>]*)>`", re.DOTALL)
_CAPTIONED_ROLES = ("ref", "doc", "term", "download", "numref")


class Inline(NamedTuple):
    """A piece of inline markup, from its first delimiter to its last.

    `kind` is "role", or docutils' name for it: "literal", "strong", "reference", "problematic"...
    """

    kind: str
    start: int
    end: int
    role: str = ""  # "" for the default role, `like this`


@dataclass(eq=False)
class Run(Line):
    """The text of one paragraph, title or term, with its lines joined by newlines."""

    inlines: tuple[Inline, ...]
    block: Block

    def raw(self, inline: Inline) -> str:
        return self.text[inline.start : inline.end]

    def content(self, inline: Inline) -> Line:
        """What stands between the delimiters."""
        raw = self.raw(inline)
        if inline.kind in ("strong", "emphasis", "literal"):
            width = 1 if inline.kind == "emphasis" else 2
            return self.cut(inline.start + width, inline.end - width)
        if raw.count("`") > 1:
            return self.cut(inline.start + raw.index("`") + 1, inline.start + raw.rindex("`"))
        return self.cut(inline.start, inline.end)

    def link(self, inline: Inline) -> tuple[Line | None, Line]:
        """The caption, if there is one, and the target of a link or role."""
        if match := _CAPTIONED.search(self.text, inline.start, inline.end):
            return self.cut(*match.span("caption")), self.cut(*match.span("target"))
        return None, self.content(inline)

    @cached_property
    def plain(self) -> str:
        """The text with all recognised markup masked, at equal length."""
        return self._mask(captions=False)

    @cached_property
    def masked(self) -> str:
        """The prose: machine text is masked at equal length; bold text and links' captions stay."""
        text = self._mask(captions=True)
        if _MAYBE_MACHINE.search(text):
            text = _MACHINE.sub(lambda match: CODE * len(match[0]), text)
        if "\\" in text:
            text = _ESCAPE.sub(lambda match: MARK + (MARK if match[1].isspace() else match[1]), text)
        return text

    def _mask(self, captions: bool) -> str:
        pieces, done = [], 0
        for inline in self.inlines:
            if inline.kind == "problematic":
                continue
            start, end = self._readable(inline) if captions else (0, 0)
            pieces.append(self.text[done : inline.start])
            if start < end:
                pieces += [MARK * (start - inline.start), self.text[start:end], MARK * (inline.end - end)]
            else:
                pieces.append(CODE * (inline.end - inline.start))
            done = inline.end
        return "".join(pieces) + self.text[done:]

    def _readable(self, inline: Inline) -> tuple[int, int]:
        if inline.kind in ("strong", "emphasis"):
            width = 2 if inline.kind == "strong" else 1
            return inline.start + width, inline.end - width
        if inline.kind == "reference" or inline.role in _CAPTIONED_ROLES:
            match = _CAPTIONED.search(self.text, inline.start, inline.end)
            return match.span("caption") if match else (0, 0)
        return 0, 0
