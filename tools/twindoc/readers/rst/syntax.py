"""Bits of reST's syntax that others need without parsing a page."""

import re

from twindoc.text.width import width


def heading(text: str, underline: str) -> str:
    escaped = re.sub(r"[\\*`|]|_(?!\w)", r"\\\g<0>", text)
    return f"{escaped}\n{underline * max(4, width(escaped))}"
