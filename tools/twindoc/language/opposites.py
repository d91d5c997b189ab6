"""Notions that exclude each other, such as 最大 and "min"."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from twindoc.text.memos import memo

FREE = "?"  # opens the name of a group whose words translators add and drop freely
LATIN = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]*")


class Notion(NamedTuple):
    group: str
    value: str  # every word that may say it, however loose, with spaces between


class Opposites:
    def __init__(self) -> None:
        self.firm: dict[str, list[Notion]] = defaultdict(list)  # by word, the notions that it surely says
        for line in Path(__file__).with_name("opposites.txt").read_text("utf-8").splitlines():
            if not line.startswith("#"):
                for words in line.lstrip(FREE).split("|"):
                    firm, _, loose = words.partition("~")
                    for word in firm.split():
                        self.firm[word].append(Notion(line.partition("|")[0], firm + loose))

    @memo(None)
    def within(self, word: str) -> list[Notion]:
        """A compound says what it begins with: 最大值 says 最大, but 进行 does not say 行."""
        return next((self.firm[part] for part in (word, word[:3], word[:2]) if part in self.firm), [])


def may_say(text: str, value: str) -> bool:
    """Does a text hold any word for the value of a notion?"""
    latin = "_".join(["", *LATIN.findall(text), ""]).lower()
    return any(
        f"_{word}_" in latin if word.isascii() else word.replace("_", " ") in text for word in value.split()
    )
