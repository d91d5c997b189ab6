"""Finds word pairs in paired texts."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, product

from twindoc.alignment.meaning.reading import GRAMMAR, Reading, Sentence, Word, bag_of
from twindoc.language.lexicon import Lexicon

Sample = tuple[Collection[str], Collection[str]]  # the Chinese words of a sentence, and the English stems

_LEAST = 3  # different sentences in which a pair must be seen
_CLOSE = 0.3  # by Dice's score
_LONGEST = 40  # words or stems in a sample, whose cost is their product


def learn(texts: Iterable[tuple[str, str]], lexicon: Lexicon) -> dict[str, list[str]]:
    """Pairs off what the lexicon leaves over in each Chinese sentence and its English."""
    samples = set()
    for chinese, english in texts:
        for pairing in Reading(chinese, english, lexicon).pairings:
            ours, theirs = bag_of(pairing.chinese).stems, bag_of(pairing.english).stems
            words = frozenset(word for each in pairing.chinese for word in _left_over(each.sentence, theirs))
            stems = frozenset(stem for stem in theirs - ours if stem.isalpha() and len(stem) > 2)
            if max(len(words), len(stems)) <= _LONGEST:
                samples.add((words, stems, ours))
    return word_pairs([(words, stems) for words, stems, _ in samples])


def _left_over(sentence: Sentence, english: frozenset[str]) -> Iterator[str]:
    """Known words, and as unknown words have no known bounds, every two to four characters between those."""

    def is_loose(word: Word) -> bool:
        return len(word.text) == 1 and not word.text.isascii() and word.text not in GRAMMAR

    words = [word for word in sentence.words if word.stems.isdisjoint(english)]
    yield from (word.text for word in words if len(word.text) > 1 and not word.text.isascii())
    for _, run in groupby(enumerate(filter(is_loose, words)), lambda each: each[1].start - each[0]):
        text = "".join(word.text for _, word in run)
        yield from (text[start : start + size] for size in (2, 3, 4) for start in range(len(text) - size + 1))


def word_pairs(samples: Sequence[Sample]) -> dict[str, list[str]]:
    """The stems of each Chinese word, commonest first.

    In each sentence, the words that keep closest company (by Dice's score) pair off first, and each word
    pairs once. So a word is not credited with the translation of its usual neighbour.
    """
    chinese = Counter(word for words, _ in samples for word in words)
    english = Counter(stem for _, stems in samples for stem in stems)
    together = Counter(pair for words, stems in samples for pair in product(words, stems))
    for _ in range(2):
        scores = {
            (word, stem): 2 * count / (chinese[word] + english[stem])
            for (word, stem), count in together.items()
            if count >= _LEAST
        }
        together = Counter(pair for sample in samples for pair in _paired_off(sample, scores))
    found = defaultdict(list)
    for (word, stem), count in sorted(together.items(), key=lambda each: (-each[1], each[0])):
        if count >= _LEAST and scores[word, stem] >= _CLOSE:
            found[word].append(stem)
    return dict(found)


def _paired_off(sample: Sample, scores: dict[tuple[str, str], float]) -> list[tuple[str, str]]:
    words, stems = map(set, sample)
    pairs = []
    ranked = sorted((-scores[pair], -len(pair[0]), *pair) for pair in product(*sample) if pair in scores)
    for _, _, word, stem in ranked:
        if word in words and stem in stems:
            words.remove(word)
            stems.remove(stem)
            pairs.append((word, stem))
    return pairs
