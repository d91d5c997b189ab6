"""Which Chinese words stand for which English ones."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from twindoc.language.opposites import Opposites
from twindoc.language.stems import stems
from twindoc.text.characters import HAS_HAN
from twindoc.text.memos import memo

Term = tuple[Sequence[str], str]  # the Chinese words for an English term, and that term
_LONGEST = 6  # characters in a word


class Lexicon:
    def __init__(self, pairs: Mapping[str, str], opposites: Opposites) -> None:
        """By Chinese word, its English stems with spaces between, the commonest first."""
        self._pairs, self.opposites = pairs, opposites
        self._english: dict[str, frozenset[str]] = {}

    @classmethod
    def of(cls, terms: Sequence[Term] = (), learnt: Mapping[str, Iterable[str]] | None = None) -> Lexicon:
        """The pairs that ship with twindoc, with a project's own."""
        lines = Path(__file__).with_name("words.txt").read_text("utf-8").splitlines()
        pairs = dict(line.partition(" ")[::2] for line in lines if not line.startswith("#"))
        named = [(word, stems(english)) for words, english in terms for word in words]
        for word, english in [*(learnt or {}).items(), *named]:
            pairs[word] = " ".join([*english, pairs.get(word, "")])
        return cls(pairs, Opposites(terms))

    def __contains__(self, word: str) -> bool:
        return word in self._pairs

    def words(self, text: str) -> list[str]:
        """The Chinese of a text, cut into known words. What lies between them comes a character at a time."""
        return [word for stretch in HAS_HAN.findall(text) for word in self.cut(stretch)]

    @memo(1 << 16)
    def cut(self, stretch: str) -> list[str]:
        """The longest word first, from the end: Chinese compounds have their heads there."""
        found, end = [], len(stretch)
        while end:
            start = max(0, end - _LONGEST)
            while start < end - 1 and stretch[start:end] not in self._pairs:
                start += 1
            found.append(stretch[start:end])
            end = start
        return found[::-1]

    def translations(self, word: str) -> list[str]:
        """The stems that are listed for a Chinese word, the likeliest first."""
        return list(dict.fromkeys(self._pairs.get(word, "").split()))

    def english(self, word: str) -> frozenset[str]:
        """All the stems that a Chinese word may stand for, those of the words within it included."""
        if word not in self._english:
            inner = (word[start : start + 2] for start in range(len(word) - 1))
            counted = word if word[0] in "两二三四五六七八九" else ""  # 两类 says 两 and 类
            listed = " ".join([self._pairs.get(part, "") for part in (word, *inner, *counted)])
            self._english[word] = frozenset(listed.split())
        return self._english[word]

    def chinese(self, stem: str) -> list[str]:
        """The words that list a stem, those that list it sooner first."""
        return self._by_stem.get(stem, [])

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        ranked = [
            (rank, stem, word) for word in self._pairs for rank, stem in enumerate(self.translations(word))
        ]
        found = defaultdict(list)
        for _, stem, word in sorted(ranked, key=lambda each: each[0]):
            found[stem].append(word)
        return found

    @cached_property
    def stems(self) -> frozenset[str]:
        """Those for which some Chinese is known."""
        return frozenset(" ".join(self._pairs.values()).split())
