"""Comments that switch rules off: `.. twindoc: ignore RULE` and `.. twindoc: ignore-file RULE`."""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass

from twindoc.pages.lines import Line
from twindoc.pages.model import Block, Page
from twindoc.project.source import Span

# After the names, two hyphens start a reason.
_COMMENT = re.compile(r"\s*\.\. +twindoc: *(?P<verb>ignore-file|ignore)(?![\w-])(?P<names>.*?)(?: --.*)?$")


@dataclass
class Suppression:
    name: Line  # of a rule or family; empty for every rule
    reach: Span
    used: bool = False

    def covers(self, rule: str, span: Span) -> bool:
        named = self.name.text in ("", rule, rule.partition("/")[0])
        return named and self.reach.start <= span.start <= self.reach.end


def suppressions(page: Page) -> list[Suppression]:
    found = []
    for index, block in enumerate(page.blocks):
        if block.kind == "comment" and block.lines and (match := _COMMENT.match(block.lines[0].text)):
            line = block.lines[0]
            reach = Span(0, sys.maxsize) if match["verb"] == "ignore-file" else _next_block(page, index)
            names = [
                name.span() for name in re.compile(r"[^\s,，]+").finditer(line.text, *match.span("names"))
            ]
            found += [Suppression(line.cut(*span), reach) for span in names or [(match.end("verb"),) * 2]]
    return found


def _next_block(page: Page, index: int) -> Span:
    skipped = ("comment", "section")
    block: Block | None = next((each for each in page.blocks[index:] if each.kind not in skipped), None)
    if block is None:
        return Span(-1, -1)
    start, end = block.span
    if block.kind == "title":  # with its underline
        end = page.lines[min(page.line_index(start) + 1, len(page.lines) - 1)].span().end
    return Span(page.source.line_at(start).start, end)
