"""The terms that a reviewer should know: the glossary's, and those that the project usually writes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from twindoc.glossary import Glossary
from twindoc.language.lexicon import Lexicon
from twindoc.language.stems import WORD, stem, stems
from twindoc.review.collecting import Item

_LEAST_USES = 5  # passages, for a translation to be a habit
_USUAL_SHARE = 0.75  # of the passages whose English has the word


class Terms:
    def __init__(self, items: Iterable[Item], glossary: Glossary, lexicon: Lexicon) -> None:
        self._glossary = glossary
        uses: Counter[str] = Counter()
        renderings: dict[str, Counter[str]] = defaultdict(Counter)
        for english, chinese in {(item.en, item.zh) for item in items if item.en}:
            said = set(stems(english))
            uses.update(said)
            for word in {word for word in lexicon.words(chinese) if len(word) > 1}:
                for each in said.intersection(lexicon.translations(word)):
                    renderings[each][word] += 1
        self._usual = {
            each: word
            for each, words in renderings.items()
            for word, times in sorted(words.items())
            if times >= max(_LEAST_USES, _USUAL_SHARE * uses[each])
        }

    def prescribed(self, items: Sequence[Item]) -> dict[str, str]:
        return self._glossary.terms_in(" ".join(item.en for item in items))

    def usual(self, items: Sequence[Item]) -> dict[str, str]:
        """Only those from which a passage departs: the rest would cost tokens and tell nothing."""
        found = {}
        for item in items:
            for word in WORD.findall(item.en):
                if (chinese := self._usual.get(stem(word))) and chinese not in item.zh:
                    found[word.lower()] = chinese
        return found
