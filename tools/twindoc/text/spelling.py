"""Which known word was meant."""

import re
from collections.abc import Iterable, Sequence

_ENDINGS = re.compile("(?:s|ed|er|or|ing|al|ly|able|ive)$")
_LONG_WORD = 8  # letters; it is known again with one of them changed, or two lost


def nearest(word: str, known: Sequence[str], cutoff: float = 0.6) -> str | None:
    """The known word that was most likely meant, whatever its letter case. Of equals, the first."""
    from rapidfuzz import fuzz, process  # few runs need it, and every run would wait for it

    best = process.extractOne(word, known, scorer=fuzz.ratio, processor=str.lower)
    return best[0] if best and best[1] >= 100 * cutoff else None


def slip_of(word: str, known: Iterable[str], shortest: int = 6) -> str | None:
    """A known word that differs by two swapped letters or, if it is long, by one letter more or less.

    A changed letter is not counted, nor a change of ending: those too often make another real word.
    """
    swaps = {word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1)} - {word}
    for right in known:
        if right in swaps:
            return right
        if abs(len(word) - len(right)) == 1 and len(right) >= shortest and _one_letter_apart(word, right):
            return right
    return None


def _one_letter_apart(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    is_inside = short[-1] == long[-1] and short in shortenings(long)
    return is_inside and _stem(first) != _stem(second)


def _stem(word: str) -> str:
    return _ENDINGS.sub("", word).rstrip("e")


def shortenings(word: str) -> set[str]:
    """The word, and what a slip may leave of it, so that words a slip apart can be looked up.

    Without its first letter or its last two, it is too often another word: `inode`, `Pythonic`.
    """
    found = {word[:n] + word[n + 1 :] for n in range(1, len(word) + 1)}
    if len(word) >= _LONG_WORD:
        found |= {word[:n] + word[n + 2 :] for n in range(1, len(word) - 2)}
    return found


def is_slip(first: str, second: str) -> bool:
    """Looser than `slip_of`, for two words that stand in the same place."""
    if len(first) != len(second):
        return first in shortenings(second) or second in shortenings(first)
    changed = sum(one != other for one, other in zip(first, second, strict=True))
    return len(first) >= _LONG_WORD if changed == 1 else changed == 2 and sorted(first) == sorted(second)
