"""Which section of a Chinese page says which of the English one, and which part which."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

from twindoc.alignment.matching import align
from twindoc.language.lexicon import Lexicon
from twindoc.site.build.twins.parts import Part, WrittenSection

Item = TypeVar("Item")
# Given Chinese and English texts in order, the indexes of those that say the same.
Aligner = Callable[[Sequence[str], Sequence[str]], list[tuple[int, int]]]

_LEADING_NAME = re.compile(r"\**([A-Za-z_]\w*)(?= ?[(（:：–-]|\n|$)", re.ASCII)


class Match(NamedTuple):
    """Pairs of indexes into the sections, and of parts' numbers: the Chinese first."""

    sections: list[tuple[int, int]]
    parts: list[tuple[int, int]]

    def reversed(self) -> Match:
        return Match(*([(second, first) for first, second in pairs] for pairs in self))


def in_order(chinese: Sequence[str], english: Sequence[str]) -> list[tuple[int, int]]:
    return [(n, n) for n in range(min(len(chinese), len(english)))]


def by_meaning(lexicon: Lexicon) -> Aligner:
    """Where several texts say one, the first stands beside it and the rest follow."""

    def pairs(chinese: Sequence[str], english: Sequence[str]) -> list[tuple[int, int]]:
        if not (chinese and english) or len(chinese) == len(english) == 1:
            return in_order(chinese, english)
        return [(link.chinese[0], link.english[0]) for link in align(chinese, english, lexicon)]

    return pairs


def match(chinese: list[WrittenSection], english: list[WrittenSection], align: Aligner) -> Match:
    sections = _match_sections(chinese, english, align)
    parts = [
        pair for zh, en in sections for pair in _match_parts(chinese[zh].parts, english[en].parts, align)
    ]
    return Match(sections, parts)


def _match_sections(
    chinese: list[WrittenSection], english: list[WrittenSection], align: Aligner
) -> list[tuple[int, int]]:
    def key(section: WrittenSection) -> Hashable:
        is_member_s_own = section.member and section.member in section.title
        name = section.role or ("" if is_member_s_own or not section.anchor else section.title)
        return section.member, name

    def free(sections: list[WrittenSection], taken: set[int]) -> list[int]:
        return [n for n, section in enumerate(sections) if n not in taken and not section.member]

    def text(section: WrittenSection) -> str:
        return "\n".join(part.text for part in section.parts)

    pairs = _by_key(list(map(key, chinese)), list(map(key, english)))
    left, right = free(chinese, {zh for zh, _ in pairs}), free(english, {en for _, en in pairs})
    for first, second in align([text(chinese[n]) for n in left], [text(english[n]) for n in right]):
        zh, en = left[first], right[second]
        if not (chinese[zh].role and english[en].role):  # two standard sections of different kinds
            pairs.append((zh, en))
    return sorted(pairs)


def _match_parts(chinese: list[Part], english: list[Part], align: Aligner) -> list[tuple[int, int]]:
    """The same text first, then the same leading name, then what is not prose in its order."""
    pairs: list[tuple[int, int]] = []
    for key in (_same_text, _leading_name, _kind_unless_prose):
        found = _by_key(list(map(key, chinese)), list(map(key, english)))
        pairs += [(chinese[zh].number, english[en].number) for zh, en in found]
        chinese = _without(chinese, {zh for zh, _ in found})
        english = _without(english, {en for _, en in found})
    chinese, english = ([part for part in side if part.kind == "prose"] for side in (chinese, english))
    for zh, en in align([part.text for part in chinese], [part.text for part in english]):
        pairs.append((chinese[zh].number, english[en].number))
    return pairs


def _same_text(part: Part) -> Hashable:
    return (part.kind, "".join(part.text.split())) if part.text else None


def _leading_name(part: Part) -> Hashable:
    name = _LEADING_NAME.match(part.text) if part.kind == "prose" else None
    return name and name[1]


def _kind_unless_prose(part: Part) -> Hashable:
    """A member may be headed by a title in one language and by its signature in the other."""
    return {"prose": None, "signature": "heading"}.get(part.kind, part.kind)


def _by_key(first: list[Hashable], second: list[Hashable]) -> list[tuple[int, int]]:
    """The nth of a key on one side with its nth on the other. None matches nothing."""
    ours, theirs = _numbered(first), _numbered(second)
    return [(index, theirs[key]) for key, index in ours.items() if key in theirs]


def _numbered(keys: list[Hashable]) -> dict[tuple[Hashable, int], int]:
    seen: Counter[Hashable] = Counter()
    indexes = {}
    for index, key in enumerate(keys):
        if key is not None:
            indexes[key, seen[key]] = index
            seen[key] += 1
    return indexes


def _without(items: list[Item], indexes: set[int]) -> list[Item]:
    return [item for index, item in enumerate(items) if index not in indexes]
