"""A passage read closely: its sentences, their words, and which of them pair."""

from functools import cached_property, reduce
from typing import NamedTuple

from twindoc.alignment.matching import Bag, align_bags
from twindoc.language.lexicon import Lexicon
from twindoc.language.sentences import clause_spans, sentence_spans
from twindoc.language.stems import WORD, stem, without_markup
from twindoc.project.messages import Text
from twindoc.text.memos import memo
from twindoc.text.source import Span

CLOSE = 0.5  # the likeness from which two sentences are worded alike, and so can be held against each other
GRAMMAR = frozenset("的了是在和与或将被为以于之其该此这个则对中")  # these say nothing by themselves


class Difference(NamedTuple):
    kind: str
    message: Text
    chinese: Span
    english: Span
    is_sure: bool = True  # else it is enough to refuse a model's answer, but not to warn a person


class Word(NamedTuple):
    start: int
    end: int
    text: str
    stems: frozenset[str]  # none for a word that says nothing by itself, or is unknown


class Sentence:
    """Equal sentences share one, with whatever has been worked out about it."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self.lexicon = text, lexicon
        self.bag = Bag.of(text, lexicon)

    @cached_property
    def clauses(self) -> list[Span]:
        return clause_spans(self.text)

    def clause(self, place: int) -> str:
        return next((self.text[start:end] for start, end in self.clauses if place < end), "")

    @cached_property
    def words(self) -> list[Word]:
        text = without_markup(self.text)
        found = [(start, word, self.lexicon.english(word)) for start, word in self.lexicon.placed_words(text)]
        found += [(each.start(), each[0], frozenset({stem(each[0])} - {""})) for each in WORD.finditer(text)]
        return [Word(start, start + len(word), word, stems) for start, word, stems in sorted(found)]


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
        self.chinese, self.english = placed(chinese, lexicon), placed(english, lexicon)
        bags = [[each.sentence.bag for each in side] for side in (self.chinese, self.english)]
        self.pairings = [
            Pairing(self.chinese[ours.start : ours.stop], self.english[theirs.start : theirs.stop], likeness)
            for ours, theirs, likeness in align_bags(*bags)
        ]


def placed(text: str, lexicon: Lexicon) -> list[Placed]:
    return [Placed(start, sentence_of(text[start:end], lexicon)) for start, end in sentence_spans(text)]


def bag_of(sentences: list[Placed]) -> Bag:
    return reduce(Bag.plus, [each.sentence.bag for each in sentences], Bag.of_words([]))


def text_of(sentences: list[Placed]) -> str:
    return " ".join(each.sentence.text for each in sentences)
