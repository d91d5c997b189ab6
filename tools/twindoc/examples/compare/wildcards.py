"""Matches text that has `...` in it. A wildcard stays inside its string, and leaves a number its exponent."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from twindoc.examples.compare.normalising import STRING

WILDCARD = "..."
END = "\ue003"  # closes both texts, so that the last part must come last

_MANTISSA = re.compile(r"(?<![\w.])\d+(?:\.\d*)?(?=[eE][+-]\d)")

# Given the first and the last place where a part may start: where it does start, and where it ends.
Finder = Callable[[int, int], tuple[int, int] | None]


class FixedPart(NamedTuple):
    """What is shown between one wildcard and the next."""

    start: int  # in the shown text
    find: Finder


class Spans:
    def __init__(self, pattern: re.Pattern[str], text: str) -> None:
        self._spans = [match.span() for match in pattern.finditer(text)]

    def end_around(self, place: int) -> int | None:
        """The end of the span that a place is inside, or at the end of."""
        index = bisect_right(self._spans, (place, 0)) - 1
        return self._spans[index][1] if index >= 0 and place <= self._spans[index][1] else None


def fits(parts: Sequence[FixedPart], shown: str, printed: str) -> bool:
    """Do the parts make up what was printed?"""
    shown_strings, strings = Spans(STRING, shown), Spans(STRING, printed)
    mantissas = Spans(_MANTISSA, printed)

    def reach(part: FixedPart, place: int) -> int | None:
        """How far the wildcard before a part may go from a place; None for any distance."""
        if shown_strings.end_around(part.start) and (string_end := strings.end_around(place)):
            return string_end - 1
        return mantissas.end_around(place)

    index, place = 0, 0
    last: int | None = 0  # the last place where the part may start; no wildcard comes before the first
    retry = None  # as in a glob, only the last unbounded wildcard ever needs to take more
    while True:
        found = parts[index].find(place, len(printed) if last is None else last)
        if found:
            if last is None:
                retry = index, found[0] + 1
            index, place = index + 1, found[1]
            if index == len(parts):
                return True
            last = reach(parts[index], place)
        elif retry and last is not None:
            index, place = retry
            last = None
        else:
            return False


def text_parts(shown: str, printed: str) -> list[FixedPart]:
    """As doctest reads them, where a wildcard may stand for part of a word."""

    def find(text: str, first: int, last: int) -> tuple[int, int] | None:
        start = printed.find(text, first, last + len(text))
        return None if start < 0 else (start, start + len(text))

    parts, start = [], 0
    for text in shown.split(WILDCARD):
        parts.append(FixedPart(start, partial(find, text)))
        start += len(text) + len(WILDCARD)
    return parts
