"""Where a page asks for part of a docstring: the copy-from directive and the bare line."""

from __future__ import annotations

from twindoc.document import Copy, Document, Kind
from twindoc.readers.rst.syntax import BARE_COPY, BARE_COPY_LINE


def copies(document: Document) -> list[Copy]:
    """In source order. A bare line in a code block or a comment is only text."""
    directives = (block for block in document.all(Kind.COPY) if block.argument)
    found = [Copy.of(block.argument[0], block.options) for block in directives]
    bare = [line for line in document.lines if BARE_COPY in line.text]
    if not bare:
        return found
    quoting = (
        block for block in document.blocks if block.lines and (block.is_code or block.kind is Kind.COMMENT)
    )
    quoted = {line.offsets[-1] for block in quoting for line in block.lines}  # lines, by where they end
    for line in bare:
        match = BARE_COPY_LINE.match(line.text)
        if match and line.offsets[-1] not in quoted:
            found.append(Copy(line.cut(*match.span("target")).strip(), "example"))
    return sorted(found, key=lambda copy: copy.target.start)
