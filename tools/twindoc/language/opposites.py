"""Notions that exclude each other, such as 最大 and "min"."""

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


@memo(1)
def notions() -> dict[str, list[Notion]]:
    """By word, those that it surely says."""
    found = defaultdict(list)
    lines = Path(__file__).with_name("opposites.txt").read_text("utf-8").splitlines()
    for line in (line for line in lines if not line.startswith("#")):
        for words in line.lstrip(FREE).split("|"):
            firm, _, loose = words.partition("~")
            for word in firm.split():
                found[word].append(Notion(line.partition("|")[0], firm + loose))
    return found


def may_say(text: str, value: str) -> bool:
    """Does a text hold any word for the value of a notion?"""
    latin = "_".join(["", *LATIN.findall(text), ""]).lower()
    return any(
        f"_{word}_" in latin if word.isascii() else word.replace("_", " ") in text for word in value.split()
    )
