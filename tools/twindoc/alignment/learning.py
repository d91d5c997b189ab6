"""Finds word pairs in paired sentences."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import product

Sample = tuple[Collection[str], Collection[str]]  # the Chinese words of a sentence, and the English stems


def word_pairs(samples: Sequence[Sample], least: int = 3) -> dict[str, list[str]]:
    """The stems of each Chinese word, commonest first. A pair must be seen `least` times.

    In each sentence, the words that keep closest company (by Dice's score) pair off first, and each word
    pairs once. So a word is not credited with the translation of its usual neighbour.
    """
    chinese = Counter(word for words, _ in samples for word in words)
    english = Counter(stem for _, stems in samples for stem in stems)
    together = Counter(pair for words, stems in samples for pair in product(words, stems))
    for _ in range(2):
        scores = {
            (word, stem): count / (chinese[word] + english[stem])
            for (word, stem), count in together.items()
            if count >= least
        }
        together = Counter(pair for sample in samples for pair in _paired_off(sample, scores))
    found = defaultdict(list)
    for (word, stem), count in sorted(together.items(), key=lambda each: (-each[1], each[0])):
        shares = count / chinese[word], count / english[stem]
        if count >= least and max(shares) >= 0.12 and min(shares) >= 0.003:
            found[word].append(stem)
    return dict(found)


def _paired_off(sample: Sample, scores: dict[tuple[str, str], float]) -> list[tuple[str, str]]:
    words, stems = map(set, sample)
    pairs = []
    for _, word, stem in sorted((-scores[pair], *pair) for pair in product(*sample) if pair in scores):
        if word in words and stem in stems:
            words.remove(word)
            stems.remove(stem)
            pairs.append((word, stem))
    return pairs
