"""The English that stands behind marks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from twindoc.document import MARK, PENDING, Run
from twindoc.text.characters import HAN

_MARK = re.compile(rf"{PENDING}[^】]*】\s*")
_CHINESE = re.compile(f"[{HAN}]|【")
# Up to its last stop, or else up to the default that a draft has put after it.
_ENGLISH = re.compile(rf".*[.:?!][\"')\]{MARK}]*(?=\s|$)|.*\S(?= $)", re.DOTALL)
_ADDED = ("默认值为", "可以省略")


class Marked(NamedTuple):
    start: int  # in the run
    end: int
    english: str  # empty if there is none, or if nobody can tell where it ends


def marked_in(run: Run) -> Iterator[Marked]:
    """The English reaches to the end of the paragraph, or to the sentence in which Chinese begins."""
    for mark in _MARK.finditer(run.masked):
        chinese = _CHINESE.search(run.masked, mark.end())
        end = chinese.start() if chinese else len(run.text)
        if chinese and chinese[0] != "【":
            english = _ENGLISH.match(run.masked[mark.end() : end])
            is_sure = english and (re.search(r"[.:?!]\W*$", english[0]) or run.text.startswith(_ADDED, end))
            end = mark.end() + (english.end() if english and is_sure else 0)
        text = run.text[mark.end() : end]
        spaces = len(run.text[end:]) - len(run.text[end:].lstrip())
        yield Marked(mark.start(), end + spaces, " ".join(text.split()))
