"""The English that each translation was last checked against.

Each page has a file of its own, so two people who accept different pages never meet in a merge.
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from twindoc.language.sentences import sentences
from twindoc.project.messages import Language
from twindoc.translate.status.parts import Parts, changes

VERSION = 5


@dataclass(frozen=True)
class Record:
    # Version 1 knew no paragraphs, and of English files only a twin in reST. Neither it nor 2 held the prose
    # between a docstring's examples.
    version: int
    english: dict[str, str] = field(default_factory=dict)
    chinese: str = ""  # a checksum, to tell whether the translation has changed since
    drafted: tuple[str, ...] = ()  # the English that `translate` has rendered since the page was accepted
    chinese_parts: dict[str, str] = field(default_factory=dict)  # where the Chinese is an original
    texts: dict[str, str] = field(default_factory=dict)  # of each original page, as written, by its language

    def has_originals_of(self, other: Record) -> bool:
        """One with no texts, as before version 5, is not written again for that alone."""
        has_changed = changes(self.english, other.english) or changes(self.chinese_parts, other.chinese_parts)
        return not has_changed and self.texts in ({}, other.texts)

    def following(self, original: Language, parts: Parts, text: str) -> Record:
        record = replace(self, texts=self.texts | {original: text})
        return replace(record, english=parts) if original == "en" else replace(record, chinese_parts=parts)


def is_garbled_form_of(accepted: Parts, english: Parts) -> bool:
    """The first release took the entry of `**kwargs`, with napoleon's fields, for part of the description."""
    if not any(re.search(r"\*\w+:(?:param|keyword) ", text) for text in accepted.values()):
        return False
    names = {word for part in (*accepted, *english) for word in re.findall(r"\w+", part)}
    old, new = (Counter(re.findall(r"\w+", " ".join(each.values()))) for each in (accepted, english))
    return {*(old - new), *(new - old)} <= names | {"param", "type", "keyword", "kwtype", "rtype"}


def broken_like(text: str, today: str) -> str:
    """The first release knew no paragraphs. They end after the sentences that end them today."""
    for paragraph in filter(None, today.split("\n")):
        text = text.replace(f"{sentences(paragraph)[-1]} ", f"{sentences(paragraph)[-1]}\n", 1)
    return text
