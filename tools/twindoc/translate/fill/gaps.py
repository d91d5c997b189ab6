"""A place in a Chinese file that waits for a translation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from twindoc.document import Markup
from twindoc.project.messages import Text
from twindoc.text.source import Source


@dataclass
class Gap:
    """It is filled or given up before the next of its file is asked for."""

    line: int
    english: Sequence[str]  # one paragraph may lack several stretches; none, if text only moves
    markup: Markup
    # The text to be checked, given the Chinese of each stretch. None if that cannot be written there.
    filled: Callable[[Sequence[str]], Source | None]
    keep: Callable[[Source], None]  # takes what `filled` gave into the file
    before: Source  # the same text without it
    is_marked: bool = False  # then what has no translation yet may stay behind a mark
    beside: str = ""  # what else its paragraph says


@dataclass
class Left:
    """What stays for a person to do."""

    line: int
    english: str
    reason: Text
