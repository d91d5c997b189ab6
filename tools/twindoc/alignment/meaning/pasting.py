"""Descriptions that fit a sibling better than their own subject."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping

from twindoc.alignment.matching import Bag
from twindoc.api.dtypes import NAME
from twindoc.language.lexicon import Lexicon
from twindoc.text.memos import memo

# Siblings share their data types, and one language may list them where the other says "as x".
_DTYPES = re.compile(NAME)


@memo()
def _bag(text: str, lexicon: Lexicon) -> Bag:
    return Bag.of(_DTYPES.sub(" ", text), lexicon)


def likeness(chinese: str, english: str, lexicon: Lexicon) -> float:
    return _bag(chinese, lexicon).likeness(_bag(english, lexicon))


def true_owner(
    chinese: str, english: str, siblings: Mapping[str, str], lexicon: Lexicon, copied: Container[str] = ()
) -> str | None:
    """Of the siblings' English texts, the one that the Chinese translates instead of its own.

    Less evidence is needed against those that are `copied`: whose Chinese is the very same.
    """
    said, own = _bag(chinese, lexicon), _bag(english, lexicon)
    fit, found = said.likeness(own), []
    for name, text in siblings.items() if fit < 0.85 else ():
        other = _bag(text, lexicon)
        gain = said.likeness(other) - fit
        if gain < 0.1 or own.stems <= other.stems | said.stems:
            continue
        theirs, ours = (len(said.stems & (a.stems - b.stems)) for a, b in ((other, own), (own, other)))
        is_clear = gain >= 0.3 and fit + gain >= 0.6 and theirs >= 2 + 2 * ours
        if is_clear or (name in copied and theirs > ours):
            found.append((-gain, name))
    return min(found)[1] if found else None
