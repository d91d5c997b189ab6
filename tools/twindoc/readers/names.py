"""The names that a file defines and uses, found at a glance.

A whole project is read for these, so no parser runs. It errs towards too many, which only keeps lint quiet.
"""

import re
from typing import NamedTuple
from urllib.parse import unquote

LABEL = re.compile(
    r"\.\. +_`?([^\n`]+?)`?:[ \t]*(?:\r?$|\\n)|^[ \t\">]*\(([^\n()]+)\)="
    r"|:name: +(.+?)[ \t]*\r?$|\{[^{}\n]*?#([\w.-]+)[^{}\n]*\}",
    re.MULTILINE,
)
_TITLE = re.compile(r"^(?:#+ +(.+)|(.+)\n[-=:'\"`~^_*+#.]{3,}[ \t]*\r?$)", re.MULTILINE)
_REFERENCE = re.compile(r"[:{](?:ref|numref)[:}]`(?:[^`<]*<)?([^`<>]+)>?`")
_FRAGMENT = re.compile(r"#([^\s#()<>\"'\\]+)[)>\"'\\]|\]: *\S*#(\S+)")


class Names(NamedTuple):
    """Each as `normal` gives it."""

    labels: frozenset[str]
    titles: frozenset[str]
    references: frozenset[str]  # to labels
    fragments: frozenset[str]  # the letters of what follows the # in its links


def normal(name: str) -> str:
    return " ".join(name.lower().split())


def names_in(text: str) -> Names:
    def found(pattern: re.Pattern[str]) -> frozenset[str]:
        return frozenset(normal(match[match.lastindex or 0]) for match in pattern.finditer(text))

    fragments = [_letters(unquote(fragment)) for fragment in found(_FRAGMENT)] if "#" in text else []
    return Names(found(LABEL), found(_TITLE), found(_REFERENCE), frozenset(fragments))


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
