"""Finds someone's quotation in a text, however either is wrapped or spaced."""

import re

from twindoc.text.source import Span

_SPACE_BESIDE_CHINESE = re.compile(r"(?<=[^\0-\x7f]) | (?=[^\0-\x7f])")


def bare_words(text: str) -> str:
    """With only the spaces that part Latin words, so wrapping and a house's spacing make no difference."""
    return _SPACE_BESIDE_CHINESE.sub("", " ".join(text.split()))


def squeezed(text: str) -> str:
    return "".join(text.split())


def places_of(quote: str, text: str) -> list[Span]:
    offsets = [offset for offset, character in enumerate(text) if not character.isspace()]
    found = re.finditer(re.escape(squeezed(quote)), squeezed(text))
    return [Span(offsets[match.start()], offsets[match.end() - 1] + 1) for match in found if match[0]]
