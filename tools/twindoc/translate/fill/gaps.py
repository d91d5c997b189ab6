"""A place in a Chinese file that waits for a translation."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from twindoc.document import Markup
from twindoc.project.messages import Text
from twindoc.text.source import Source
from twindoc.translate.status.parts import Parts


@dataclass
class Gap:
    line: int
    english: Sequence[str]  # one paragraph may lack several stretches; none, if text only moves
    markup: Markup
    # The text to be checked, given the Chinese of each stretch. None if that cannot be written there.
    filled: Callable[[Sequence[str]], Source | None]
    before: Source  # the same text without it
    is_marked: bool = False  # then what has no translation yet may stay behind a mark
    beside: str = ""  # what else its paragraph says


@dataclass
class Left:
    """What stays for a person to do."""

    line: int
    english: str
    reason: Text


class FileJob(Protocol):
    """The work on one file."""

    source: Source  # as it stands
    accepted: Parts  # the English that it now translates, as far as a record is to say so

    def gaps(self) -> Iterator[Gap | Left]:
        """Each is filled or given up before the next is asked for."""

    def keep(self, filled: Source, is_whole: bool) -> None:
        """Take what the latest gap's `filled` gave."""
