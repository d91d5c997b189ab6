"""The glossary, indexed for searching pages."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from twindoc.glossary import Glossary, Kind, Term
from twindoc.text.spelling import slip_of

# One word of an identifier: `SparseCooTensor` and `pad_height` have three and two.
WORD = re.compile(r"[A-Z]?[a-z]{3,}")


class Use(NamedTuple):
    start: int
    end: int
    preferred: str
    term: Term


class Vocabulary:
    def __init__(self, glossary: Glossary) -> None:
        self.glossary = glossary
        self._variants: dict[Kind, dict[str, tuple[str, Term]]] = defaultdict(dict)
        for (kind, preferred), term in glossary.terms.items():
            self._variants[kind] |= {variant.replace(" ", ""): (preferred, term) for variant in term.variants}
        self._patterns: dict[Kind, re.Pattern[str]] = {}
        self._meant: dict[str, str | None] = {}

    def uses(self, kind: Kind, text: str) -> Iterator[Use]:
        """Each variant in a text, whatever its context. A Latin one must be a whole word."""
        if kind not in self._patterns:
            variants = [v for (k, _), term in self.glossary.terms.items() if k == kind for v in term.variants]
            choices = [re.escape(v).replace(r"\ ", " ?") for v in sorted(variants, key=len, reverse=True)]
            self._patterns[kind] = re.compile("|".join(choices) or "(?!)")
        for match in self._patterns[kind].finditer(text):
            start, end = match.span()
            preferred, term = self._variants[kind][match[0].replace(" ", "")]
            in_word = _joins(text[max(0, start - 1) : start + 1], start) or _joins(
                text[end - 1 : end + 1], end
            )
            in_preferred = (
                kind != "filler" and preferred in text[max(0, end - len(preferred)) : start + len(preferred)]
            )
            if not in_word and not (in_preferred and len(preferred) > end - start):
                yield Use(start, end, preferred, term)

    def meant(self, word: str) -> str | None:
        """The glossary's word of which this lower-case one is a slip."""
        if word not in self._meant:
            known = word in self.glossary.words
            self._meant[word] = None if known else slip_of(word, self._by_initial.get(word[0], ()))
        return self._meant[word]

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        words = defaultdict(list)
        for word in self.glossary.words:
            words[word[0]].append(word)
        return words


def _joins(pair: str, place: int) -> bool:
    return place > 0 and len(pair) == 2 and pair.isascii() and pair.isalpha()
