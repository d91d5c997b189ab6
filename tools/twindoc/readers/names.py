"""The names that a file defines and uses, found at a glance.

A whole project is read for these, so no parser runs. It errs towards too many, which only keeps lint quiet.
"""

import re
from typing import NamedTuple
from urllib.parse import unquote

from twindoc.text.source import Source

# Each pattern opens with plain characters, which `re` finds much faster than a choice or a line's start.
_LABELS = (
    re.compile(r"\.\. +_`?([^\n`]+?)`?:[ \t]*(?:\r?$|\\n)", re.MULTILINE),
    re.compile(r"\n[ \t\">]*\(([^\n()]+)\)="),
    re.compile(r":name: +(.+?)[ \t]*\r?$", re.MULTILINE),
    re.compile(r"\{[^{}\n]*?#([\w.-]+)[^{}\n]*\}"),
)
_HEADING = re.compile(r"\n#+ +(.+)")
_UNDERLINE = re.compile(r"\n[-=:'\"`~^_*+#.]{3,}[ \t]*\r?$", re.MULTILINE)
_REFERENCE = re.compile(r"ref(?:(?<=[:{]ref)|(?<=[:{]numref))[:}]`(?:[^`<]*<)?([^`<>]+)>?`")
_FRAGMENTS = (re.compile(r"#([^\s#()<>\"'\\]+)[)>\"'\\]"), re.compile(r"\]: *\S*#(\S+)"))


class Names(NamedTuple):
    """Each as `normal` gives it."""

    labels: frozenset[str]
    titles: frozenset[str]
    references: frozenset[str]  # to labels
    fragments: frozenset[str]  # the letters of what follows the # in its links


def normal(name: str) -> str:
    return " ".join(name.lower().split())


def names_in(text: str) -> Names:
    def found(*patterns: re.Pattern[str]) -> frozenset[str]:
        return frozenset([normal(name) for pattern in patterns for name in pattern.findall(lines)])

    lines = f"\n{text}"
    fragments = [_letters(unquote(fragment)) for fragment in found(*_FRAGMENTS)] if "#" in text else []
    underlined = {normal(above.rpartition("\n")[2]) for above in _UNDERLINE.split(text)[:-1]} - {""}
    return Names(found(*_LABELS), found(_HEADING) | underlined, found(_REFERENCE), frozenset(fragments))


def labels_in(source: Source) -> list[tuple[str, int]]:
    """As they are spelt, with their lines."""
    found = (match for pattern in _LABELS for match in pattern.finditer(f"\n{source.text}"))
    return [(match[1], source.line_number(match.start(1) - 1)) for match in sorted(found, key=re.Match.start)]


def title_words(title: str) -> str:
    """Without its tags and the addresses of its links."""
    return re.sub(r"\]\([^()]*\)|<[^<>]*>", "", title)


def anchor_letters(title: str) -> set[str]:
    """What a title's anchor may hold: generators differ in their marks, and MkDocs drops the Chinese."""
    letters = _letters(title_words(title))
    return {letters, re.sub("[^a-z]", "", letters)} - {""}


def _letters(text: str) -> str:
    """Without the digits, for a repeated title's anchor is numbered."""
    return re.sub(r"[\W\d_]", "", text.lower())


def slug(title: str) -> str:
    """A heading's anchor, as GitHub and MyST make it."""
    return re.sub(r"[^\w\- ]", "", title.strip().lower()).replace(" ", "-")
