"""Where a page asks for part of a docstring: the copy-from directive and the bare COPY-FROM line."""

from __future__ import annotations

from typing import NamedTuple

from twindoc.pages.lines import Line
from twindoc.pages.model import Page
from twindoc.pages.prose import COPY_FROM


class Copy(NamedTuple):
    target: Line  # name[:block]
    part: str  # "example" or "text"
    bare: bool

    @property
    def name(self) -> str:
        return split_target(self.target.text)[0]

    @property
    def block(self) -> str:
        return split_target(self.target.text)[1]


def split_target(target: str) -> tuple[str, str]:
    name, _, block = target.partition(":")
    return name.strip(), block.strip()


def copies(page: Page) -> list[Copy]:
    """In source order. A COPY-FROM line in a code block or a comment is only text."""
    found = [
        Copy(block.argument[0], block.options.get("part", "example"), bare=False)
        for block in page.directives("copy-from")
        if block.argument
    ]
    quoting = (block for block in page.blocks if block.lines and (block.is_code or block.kind == "comment"))
    quoted = {line.offsets[-1] for block in quoting for line in block.lines}  # lines, by where they end
    for line in page.lines:
        if (
            "COPY-FROM:" in line.text
            and (match := COPY_FROM.match(line.text))
            and line.offsets[-1] not in quoted
        ):
            found.append(Copy(line.cut(*match.span("target")).strip(), "example", bare=True))
    return sorted(found, key=lambda copy: copy.target.start)
