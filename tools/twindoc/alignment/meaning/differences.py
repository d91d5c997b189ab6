"""What a Chinese text and an English one do not agree on."""

from twindoc.alignment.meaning.formulas import inline_formulas
from twindoc.alignment.meaning.negation import negations
from twindoc.alignment.meaning.omissions import omissions
from twindoc.alignment.meaning.reading import Difference, Reading
from twindoc.alignment.meaning.swaps import swaps
from twindoc.language.lexicon import Lexicon
from twindoc.language.stems import stems
from twindoc.text.memos import memo


@memo()
def differences(chinese: str, english: str, lexicon: Lexicon, subject: str = "") -> list[Difference]:
    """For a sentence or a few paragraphs. Their subject, such as a name, need not be said again.

    The kinds are dropped, opposite, negation, number and formula.
    """
    reading = Reading(chinese, english, lexicon)
    return [
        *inline_formulas(chinese, english),
        *swaps(reading),
        *negations(reading),
        *omissions(reading, frozenset(stems(subject))),
    ]
