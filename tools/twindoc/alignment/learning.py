"""Finds word pairs in paired texts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from twindoc.alignment.meaning.reading import GRAMMAR, Reading, Sentence, bag_of
from twindoc.language.lexicon import Lexicon

Sample = tuple[frozenset[str], frozenset[str]]  # the Chinese words of a sentence, and the English stems
Pair = tuple[str, str]

_LEAST_SENTENCES = 3  # different ones in which a pair must be seen
_LEAST_SCORE = 0.3  # by Dice's measure
_LARGEST_SAMPLE = 40  # words or stems; its cost is their product
_ROUNDS = 2  # the second scores the pairs by how often the first chose them


def learn(texts: Iterable[tuple[str, str]], lexicon: Lexicon) -> dict[str, list[str]]:
    """Pairs off what the lexicon leaves over in each Chinese sentence and its English."""
    samples = {}  # by all that the sentence says, so that a repeated one counts once
    for chinese, english in texts:
        for pairing in Reading(chinese, english, lexicon).pairings:
            ours, theirs = bag_of(pairing.chinese).stems, bag_of(pairing.english).stems
            words = frozenset(word for each in pairing.chinese for word in _left_over(each.sentence, theirs))
            stems = frozenset(stem for stem in theirs - ours if stem.isalpha() and len(stem) > 2)
            if max(len(words), len(stems)) <= _LARGEST_SAMPLE:
                samples[words, stems, ours] = words, stems
    return _word_pairs(list(samples.values()))


def _left_over(sentence: Sentence, english: frozenset[str]) -> Iterator[str]:
    """The known words that the English lacks, and what may be a word among the characters between them."""
    loose = ""
    for word in sentence.words:
        if word.text.isascii() or word.text in GRAMMAR or not word.stems.isdisjoint(english):
            continue
        if len(word.text) > 1:
            yield word.text
        else:
            loose = loose.ljust(word.start) + word.text
    for run in loose.split():
        yield from (run[start : start + size] for size in (2, 3, 4) for start in range(len(run) - size + 1))


def _word_pairs(samples: list[Sample]) -> dict[str, list[str]]:
    """The stems of each Chinese word, commonest first.

    In each sentence, the words that keep closest company (by Dice's score) pair off first, and each word
    pairs once. So a word is not credited with the translation of its usual neighbour.
    """
    uses = Counter(each for words, stems in samples for each in words | stems)
    together = Counter(pair for sample in samples for pair in product(*sample))
    for _ in range(_ROUNDS):
        frequent = (pair for pair, count in together.items() if count >= _LEAST_SENTENCES)
        scores = {
            (word, stem): 2 * together[word, stem] / (uses[word] + uses[stem]) for word, stem in frequent
        }
        together = Counter(pair for sample in samples for pair in _paired_off(sample, scores))
    found = defaultdict(list)
    for (word, stem), count in sorted(together.items(), key=lambda each: (-each[1], each[0])):
        if count >= _LEAST_SENTENCES and scores[word, stem] >= _LEAST_SCORE:
            found[word].append(stem)
    return dict(found)


def _paired_off(sample: Sample, scores: dict[Pair, float]) -> Iterator[Pair]:
    taken: set[str] = set()
    pairs = (pair for pair in product(*sample) if pair in scores)
    for pair in sorted(pairs, key=lambda pair: (-scores[pair], -len(pair[0]), pair)):
        if taken.isdisjoint(pair):
            taken.update(pair)
            yield pair
