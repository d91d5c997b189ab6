"""A passage read closely: its sentences, which of them pair, and the words round any place."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property, reduce
from typing import NamedTuple

from twindoc.alignment.matching import Bag, align_bags
from twindoc.language.lexicon import Lexicon
from twindoc.language.sentences import clause_spans, sentence_spans
from twindoc.language.stems import WORD, stem, without_markup
from twindoc.project.messages import Text
from twindoc.text.memos import memo
from twindoc.text.source import Span

_WEIGHTS = (1.0, 0.8, 0.6, 0.45, 0.3, 0.2)  # of a neighbour, by its distance in words
_COMMA_IN_WORDS = 2
_SLACK = 0.2  # of weight: a neighbour that stands one word further off in the other language counts in full
Neighbours = list[tuple[frozenset[str], float]]
GRAMMAR = frozenset("的了是在和与或将被为以于之其该此这个则对中")  # these say nothing by themselves


class Difference(NamedTuple):
    kind: str
    message: Text
    chinese: Span
    english: Span


class Word(NamedTuple):
    start: int
    end: int
    text: str
    stems: frozenset[str]  # none for a word that says nothing by itself, or is unknown
    clause: int


class Sentence:
    """Equal sentences share one, with whatever has been worked out about it."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self.lexicon = text, lexicon
        self.bag = Bag.of(text, lexicon)

    @cached_property
    def clauses(self) -> list[Span]:
        return clause_spans(self.text)

    def clause_at(self, place: int) -> int:
        return max(0, bisect_right(self.clauses, (place, len(self.text) + 1)) - 1)

    def clause(self, place: int) -> str:
        start, end = self.clauses[self.clause_at(place)]
        return self.text[start:end]

    @cached_property
    def words(self) -> list[Word]:
        text = without_markup(self.text)
        found = [(start, word, self.lexicon.english(word)) for start, word in self.lexicon.placed_words(text)]
        found += [(each.start(), each[0], frozenset({stem(each[0])} - {""})) for each in WORD.finditer(text)]
        found.sort()
        return [Word(at, at + len(word), word, stems, self.clause_at(at)) for at, word, stems in found]

    def sides(self, start: int, end: int) -> tuple[list[Word], list[Word]]:
        """The telling words before some characters and after them, the nearest first."""
        before = [word for word in reversed(self.words) if word.stems and word.end <= start]
        return before, [word for word in self.words if word.stems and word.start >= end]

    def neighbours(self, start: int, end: int) -> Neighbours:
        """The stems of the words round some characters, each with a weight that falls with its distance."""
        found, clause = [], self.clause_at(start)
        for side in self.sides(start, end):
            for index, word in enumerate(side):
                distance = index + _COMMA_IN_WORDS * abs(word.clause - clause)
                if distance < len(_WEIGHTS):
                    found.append((word.stems, _WEIGHTS[distance]))
        return found


sentence_of = memo()(Sentence)


class Placed(NamedTuple):
    """A sentence in its passage."""

    start: int
    sentence: Sentence

    def span(self, start: int = 0, end: int | None = None) -> Span:
        return Span(self.start + start, self.start + (len(self.sentence.text) if end is None else end))


class Pairing(NamedTuple):
    chinese: list[Placed]
    english: list[Placed]
    likeness: float


class Reading:
    def __init__(self, chinese: str, english: str, lexicon: Lexicon) -> None:
        self.lexicon, self.english_text = lexicon, english
        self.chinese, self.english = placed(chinese, lexicon), placed(english, lexicon)
        bags = [[each.sentence.bag for each in side] for side in (self.chinese, self.english)]
        self.pairings = [
            Pairing(self.chinese[ours.start : ours.stop], self.english[theirs.start : theirs.stop], likeness)
            for ours, theirs, likeness in align_bags(*bags)
        ]


def placed(text: str, lexicon: Lexicon) -> list[Placed]:
    return [Placed(start, sentence_of(text[start:end], lexicon)) for start, end in sentence_spans(text)]


def bag_of(sentences: list[Placed]) -> Bag:
    return (
        reduce(Bag.plus, [each.sentence.bag for each in sentences])
        if sentences
        else Bag(frozenset(), frozenset())
    )


def alike(ours: Neighbours, theirs: Neighbours) -> float:
    """How far two places have the same neighbours, from 0 to 1."""
    shared = 0.0
    for side, other in ((ours, theirs), (theirs, ours)):
        for stems, weight in side:
            found = max((each for others, each in other if not stems.isdisjoint(others)), default=0)
            shared += min(weight, found + _SLACK) if found else 0
    return shared / sum(weight for _, weight in ours + theirs) if ours or theirs else 1
