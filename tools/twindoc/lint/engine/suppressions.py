"""Comments that switch rules off: `twindoc: ignore RULE` and `twindoc: ignore-file RULE`."""

import re
from dataclasses import dataclass

from twindoc.document import Block, Document, Kind
from twindoc.text.lines import Line
from twindoc.text.source import Span

# After the names, two hyphens start a reason.
_COMMENT = re.compile(r"twindoc: *(?P<verb>ignore-file|ignore)(?![\w-])(?P<names>.*?)(?: --.*)?$")
_NAME = re.compile(r"[^\s,，]+")


@dataclass
class Suppression:
    name: Line  # of a rule or family; empty for every rule
    scope: Span
    used: bool = False


class Suppressions:
    def __init__(self, page: Document) -> None:
        self.all: list[Suppression] = []
        for block in page.all(Kind.COMMENT):
            match = _COMMENT.match(block.argument[0].text) if block.argument else None
            if not match:
                continue
            line = block.argument[0]
            names = [name.span() for name in _NAME.finditer(line.text, *match.span("names"))]
            is_whole = match["verb"] == "ignore-file"
            scope = Span(0, len(page.source.text)) if is_whole else _next_block(page, block)
            self.all += [Suppression(line.cut(*span), scope) for span in names or [(match.end("verb"),) * 2]]

    def cover(self, rule: str, span: Span) -> bool:
        """Notes which comments were of use."""
        near = (each for each in self.all if each.scope.start <= span.start <= each.scope.end)
        covering = [each for each in near if each.name.text in ("", rule, rule.partition("/")[0])]
        for suppression in covering:
            suppression.used = True
        return bool(covering)


def _next_block(page: Document, comment: Block) -> Span:
    """Its whole lines; a title's take in the underline."""
    later = page.blocks[page.blocks.index(comment) :]
    block = next((each for each in later if each.kind not in (Kind.COMMENT, Kind.SECTION)), None)
    if block is None:
        return Span(-1, -1)
    if block.other_side and block.other_side.runs():  # a catalogue's entry has two sides
        return Span(comment.span.start, max(block.span.end, block.other_side.span.end))
    first, last = map(page.line_index, block.span)
    if block.kind is Kind.TITLE and page.markup == "rst":
        last = min(last + 1, len(page.lines) - 1)
    return Span(page.lines[first].start, page.lines[last].offsets[-1])
