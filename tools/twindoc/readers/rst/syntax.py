"""Bits of reST's syntax that others need without parsing a page."""

from __future__ import annotations

import re

from twindoc.text.width import width

BARE_COPY = "COPY-FROM:"  # PaddlePaddle's spelling of the copy-from directive
BARE_COPY_LINE = re.compile(rf"^ *{BARE_COPY}(?P<target>.*)$", re.MULTILINE)


def heading(text: str, underline: str) -> str:
    escaped = re.sub(r"[\\*`|]|_(?!\w)", r"\\\g<0>", text)
    return f"{escaped}\n{underline * max(4, width(escaped))}"
