"""The glossary, indexed for searching pages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from twindoc.glossary import Glossary, Kind, Term
from twindoc.text.memos import memo
from twindoc.text.spelling import slip_of

# One word of an identifier: `SparseCooTensor` and `pad_height` have three and two.
WORD = re.compile(r"[A-Z]?[a-z]{3,}")
_WITHIN_WORD = re.compile("(?<=[A-Za-z])[A-Za-z]")


class Use(NamedTuple):
    start: int
    end: int
    preferred: str
    term: Term


@memo()
def _index(glossary: Glossary, kind: Kind) -> tuple[re.Pattern[str], dict[str, tuple[str, Term]]]:
    """A pattern for the variants, and the entry of each. A space in a variant is optional."""
    terms = [(preferred, term) for (own, preferred), term in glossary.terms.items() if own == kind]
    entries = {variant: (preferred, term) for preferred, term in terms for variant in term.variants}
    choices = [re.escape(each).replace(r"\ ", " ?") for each in sorted(entries, key=len, reverse=True)]
    unspaced = {variant.replace(" ", ""): entry for variant, entry in entries.items()}
    return re.compile("|".join(choices) or "(?!)"), unspaced


def uses_in(glossary: Glossary, kind: Kind, text: str) -> Iterator[Use]:
    """Each variant in a text, whatever its context. A Latin one must be a whole word."""
    variants, entries = _index(glossary, kind)
    for match in variants.finditer(text):
        start, end = match.span()
        preferred, term = entries[match[0].replace(" ", "")]
        in_word = any(_WITHIN_WORD.match(text, edge) for edge in (start, end))
        around = text[max(0, end - len(preferred)) : start + len(preferred)]
        in_preferred = kind != "filler" and len(preferred) > end - start and preferred in around
        if not in_word and not in_preferred:
            yield Use(start, end, preferred, term)


@memo(None)
def meant_by(glossary: Glossary, word: str) -> str | None:
    """The glossary's word of which this lower-case one is a slip."""
    known = [each for each in glossary.words if each[0] == word[0]]
    return None if word in known else slip_of(word, known)
