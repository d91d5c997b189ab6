"""A msgid repeats the text of a page. A fault in both is reported on the page, where it can be mended."""

from __future__ import annotations

import re
from contextlib import suppress

from twindoc.document import Document
from twindoc.project.messages import TwindocError
from twindoc.text.quotes import squeezed
from twindoc.text.source import Span
from twindoc.workspace.workspace import Workspace

_ORIGIN = re.compile(r"(?:\.\./)*(\S+\.\w+):\d+")
_REACH = 6  # characters on each side of a fault, by which it is known again


def is_copied(workspace: Workspace, document: Document, span: Span) -> bool:
    entry = document.fragment_at(span.start)
    if not entry or entry.options.get("side") != "msgid":
        return False
    origin = _ORIGIN.search(entry.options["origins"])
    pages = (folder / origin[1] for folder in document.source.path.absolute().parents) if origin else ()
    page = next(filter(workspace.exists, pages), None)
    places = (pair for line in entry.lines for pair in zip(line.text, line.offsets, strict=False))
    near = "".join(character for character, offset in places if abs(offset - span.start) <= _REACH)
    with suppress(TwindocError):
        return bool(page and squeezed(near) in squeezed(workspace.source(page).text))
    return False
