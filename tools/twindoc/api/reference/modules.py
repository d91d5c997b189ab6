"""Which page stands for a module."""

from __future__ import annotations

from twindoc.document import Document, Kind
from twindoc.text.lines import Line


def declared_module(page: Document) -> Line | None:
    """The name in its first `py:module`."""
    declaring = (block for block in page.all(Kind.MODULE) if "current" not in block.name)
    names = (line.strip() for block in declaring for line in (block.argument or block.body)[:1])
    return next(names, None)
