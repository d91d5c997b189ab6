"""Which Chinese words stand for which English ones."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from twindoc.language.numerals import NUMERALS
from twindoc.language.stems import stems
from twindoc.text.characters import HAS_HAN
from twindoc.text.memos import memo

Term = tuple[Sequence[str], str]  # the Chinese words for an English term, and that term

WORDS_FILE = Path(__file__).with_name("words.txt")
_LONGEST_WORD = 6  # characters


def read_words(file: Path, separator: str = " ") -> dict[str, str]:
    """By the first word of each line, the rest of it."""
    lines = file.read_text("utf-8").splitlines()
    return dict(line.partition(separator)[::2] for line in lines if not line.startswith("#"))


class Lexicon:
    """Joins the bilingual lists: the shipped words and opposites, the glossary, and what is learnt."""

    def __init__(self, terms: Sequence[Term] = (), learnt: Mapping[str, Sequence[str]] | None = None) -> None:
        self._own = own = dict(learnt or {})  # the project's stems, by Chinese word
        for words, english in terms:
            own |= {word: [*stems(english), *own.get(word, ())] for word in words}
        shipped = read_words(WORDS_FILE)
        self._words = shipped | {word: "" for word in own if word not in shipped}

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def words(self, text: str) -> list[str]:
        """The Chinese of a text, cut into known words. What lies between them comes a character at a time."""
        return [word for stretch in HAS_HAN.findall(text) for word in self.cut(stretch)]

    def placed_words(self, text: str) -> Iterator[tuple[int, str]]:
        """The same, each after its start."""
        for stretch in HAS_HAN.finditer(text):
            words = self.cut(stretch[0])
            yield from zip(accumulate(map(len, words), initial=stretch.start()), words, strict=False)

    @memo(1 << 16)
    def cut(self, stretch: str) -> list[str]:
        """The longest word first, from the end: Chinese compounds have their heads there."""
        found, end = [], len(stretch)
        while end:
            start = max(0, end - _LONGEST_WORD)
            while start < end - 1 and stretch[start:end] not in self._words:
                start += 1
            found.append(stretch[start:end])
            end = start
        return found[::-1]

    def translations(self, word: str) -> list[str]:
        """The stems that are listed for a Chinese word, the likeliest first."""
        return list(dict.fromkeys([*self._own.get(word, ()), *stems(self._words.get(word, ""))]))

    @memo(None)
    def english(self, word: str) -> frozenset[str]:
        """All the stems that a Chinese word may stand for, those of the words within it included."""
        parts = [word, *(word[start : start + 2] for start in range(len(word) - 1))]
        if NUMERALS.get(word[0], 0) > 1:  # 两类 says 两 and 类
            parts += word
        return frozenset(stem for part in parts for stem in self.translations(part))

    def chinese(self, stem: str) -> list[str]:
        """The words that list a stem, those that list it sooner first."""
        return sorted(self._by_stem.get(stem, []), key=lambda word: self.translations(word).index(stem))

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self._words:
            for stem in self.translations(word):
                found[stem].append(word)
        return found
