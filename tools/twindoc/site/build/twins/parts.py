"""A written page, taken apart to be set beside its twin. Plain data, which goes between processes."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

OPENING_TAG = re.compile(r"<(?!span id=)[a-z]\w*")  # a block's further anchors stand before it

PartKind = Literal["heading", "signature", "prose", "code", "formula", "table", "figure"]


class Part(NamedTuple):
    number: int  # its element has this as `data-part`
    kind: PartKind
    text: str
    html: str


class WrittenSection(NamedTuple):
    member: str
    role: str
    anchor: str
    title: str
    parts: list[Part]


def twin_script(page: str) -> str:
    """Where a page finds what it needs of its twin."""
    return f"_twins/{page}.js"
