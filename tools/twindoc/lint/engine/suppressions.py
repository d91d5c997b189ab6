"""Comments that switch rules off: `.. twindoc: ignore RULE` and `.. twindoc: ignore-file RULE`."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass

from twindoc.document import Block, Document, Kind
from twindoc.text.lines import Line
from twindoc.text.source import Span

# After the names, two hyphens start a reason.
_COMMENT = re.compile(r"\s*\.\. +twindoc: *(?P<verb>ignore-file|ignore)(?![\w-])(?P<names>.*?)(?: --.*)?$")
_NAME = re.compile(r"[^\s,，]+")


@dataclass
class Suppression:
    name: Line  # of a rule or family; empty for every rule
    used: bool = False


class Suppressions:
    def __init__(self, page: Document) -> None:
        self.all: list[Suppression] = []
        self._source = page.source
        self._by_line: dict[int, list[Suppression]] = defaultdict(list)  # 0 for the whole file
        for block in page.all(Kind.COMMENT):
            match = _COMMENT.match(block.lines[0].text) if block.lines else None
            if not match:
                continue
            line = block.lines[0]
            names = [name.span() for name in _NAME.finditer(line.text, *match.span("names"))]
            own = [Suppression(line.cut(*span)) for span in names or [(match.end("verb"),) * 2]]
            self.all += own
            for number in [0] if match["verb"] == "ignore-file" else _next_block(page, block):
                self._by_line[number] += own

    def cover(self, rule: str, span: Span) -> bool:
        """Notes which comments were of use."""
        if not self.all:
            return False
        near = self._by_line[0] + self._by_line[self._source.line_number(span.start)]
        covering = [each for each in near if each.name.text in ("", rule, rule.partition("/")[0])]
        for suppression in covering:
            suppression.used = True
        return bool(covering)


def _next_block(page: Document, comment: Block) -> range:
    """Its line numbers; a title's take in the underline."""
    later = page.blocks[page.blocks.index(comment) :]
    block = next((each for each in later if each.kind not in (Kind.COMMENT, Kind.SECTION)), None)
    if block is None:
        return range(0)
    first, last = map(page.source.line_number, block.span)
    return range(first, last + 2 if block.kind is Kind.TITLE else last + 1)
