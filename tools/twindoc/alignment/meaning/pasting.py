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
# In likeness, from 0 to 1.
_SURELY_ITS_OWN = 0.85
_GOOD_FIT = 0.6
_CLEAR_GAIN = 0.3
_LEAST_GAIN = 0.1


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
    fit, fits = said.likeness(own), {}
    if fit >= _SURELY_ITS_OWN:
        return None
    for name, text in sorted(siblings.items()):
        other = _bag(text, lexicon)
        other_fit = said.likeness(other)
        if other_fit - fit < _LEAST_GAIN or own.stems <= other.stems | said.stems:
            continue
        for_other = len(said.stems & (other.stems - own.stems))
        for_own = len(said.stems & (own.stems - other.stems))
        fits_clearly = other_fit - fit >= _CLEAR_GAIN and other_fit >= _GOOD_FIT
        if (fits_clearly and for_other >= 2 * (for_own + 1)) or (name in copied and for_other > for_own):
            fits[name] = other_fit
    return max(fits, key=fits.__getitem__, default=None)
