"""Notions that exclude each other, such as 最大 and "min", or any two terms of the glossary."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

FREE = "?"  # opens a group whose words translators add and drop freely
TERMS = f"{FREE}glossary"
LATIN = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]*")


class Notion(NamedTuple):
    group: str
    value: str


class Opposites:
    def __init__(self, terms: Iterable[tuple[Sequence[str], str]] = ()) -> None:
        """Each term of the glossary comes as its Chinese words and its English."""
        self.firm: dict[str, list[Notion]] = defaultdict(list)  # by word, the notions that it surely says
        self._words: dict[Notion, list[str]] = {}
        self.within = cache(self._within)
        for line in Path(__file__).with_name("opposites.txt").read_text("utf-8").splitlines():
            for words in line.lstrip(FREE).split("|") if not line.startswith("#") else ():
                firm, _, loose = words.partition("~")
                self._add(Notion(line.partition("|")[0], words), firm.split(), loose.split())
        for chinese, english in terms:
            phrase = "_".join(LATIN.findall(english)).lower()
            self._add(Notion(TERMS, phrase), [*chinese, phrase, f"{phrase}s"], [])

    def _add(self, notion: Notion, firm: list[str], loose: list[str]) -> None:
        self._words[notion] = firm + loose
        for word in firm:
            self.firm[word].append(notion)

    def _within(self, word: str) -> list[Notion]:
        """最大值 says 最大, but 进行 does not say 行."""
        parts = (word[start : start + size] for size in (3, 2) for start in range(len(word) - size + 1))
        return next((self.firm[part] for part in (word, *parts) if part in self.firm), [])

    def may_say(self, text: str, notion: Notion) -> bool:
        """Does a text hold any word for it, however loose?"""
        latin = "_".join(["", *LATIN.findall(text), ""]).lower()
        return any(
            f"_{word}_" in latin if word.isascii() else word.replace("_", " ") in text
            for word in self._words[notion]
        )
