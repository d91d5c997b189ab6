"""What a Chinese text and an English one do not agree on."""

from __future__ import annotations

from twindoc.alignment.meaning.formulas import inline_formulas
from twindoc.alignment.meaning.negation import negations
from twindoc.alignment.meaning.omissions import omissions
from twindoc.alignment.meaning.reading import Difference, Reading
from twindoc.alignment.meaning.swaps import swaps
from twindoc.language.lexicon import Lexicon
from twindoc.language.stems import stems
from twindoc.text.memos import memo

__all__ = ["Difference", "differences"]


@memo()
def differences(chinese: str, english: str, lexicon: Lexicon, subject: str = "") -> list[Difference]:
    """For a sentence or a few paragraphs. Their subject, such as a name, need not be said again.

    The kinds are dropped, opposite, negation, number and formula. Each comes once in a Chinese sentence at
    most, except that every dropped sentence counts.
    """
    reading = Reading(chinese, english, lexicon)
    found = list(inline_formulas(chinese, english))
    for each in (*swaps(reading), *negations(reading)):
        start, end = next(one.span() for one in reversed(reading.chinese) if one.start <= each.chinese.start)
        earlier = (other for other in found if start <= other.chinese.start < end)
        if not any(other.kind in (each.kind, "formula") for other in earlier):
            found.append(each)
    return [*found, *omissions(reading, frozenset(stems(subject)))]
