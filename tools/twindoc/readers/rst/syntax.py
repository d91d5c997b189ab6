"""Bits of reST's syntax that others need without parsing a page."""

from __future__ import annotations

import re

from twindoc.document.inlines import BARE_COPY as BARE_COPY
from twindoc.document.inlines import BARE_COPY_LINE as BARE_COPY_LINE
from twindoc.text.width import width


def heading(text: str, underline: str) -> str:
    escaped = re.sub(r"[\\*`|]|_(?!\w)", r"\\\g<0>", text)
    return f"{escaped}\n{underline * max(4, width(escaped))}"
