"""How many columns text takes in a terminal, a table or a title."""

from functools import cache
from unicodedata import combining, east_asian_width


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_columns, text))


@cache
def _columns(character: str) -> int:
    columns = 2 if east_asian_width(character) in "WF" else 1
    return columns - 1 if combining(character) else columns
