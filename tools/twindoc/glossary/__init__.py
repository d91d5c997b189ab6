"""The words that a project prefers: a deep-learning glossary, with the project's own laid over it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, get_args

from twindoc.project.messages import Text
from twindoc.project.tables import Table
from twindoc.text.characters import HAS_HAN

VERSION = 1
Kind = Literal["wording", "consistency", "typo", "case", "ambiguous", "filler"]


@dataclass(frozen=True)
class Term:
    variants: tuple[str, ...]
    english: str = ""
    reason: str = ""
    reason_zh: str = ""
    when: tuple[str, ...] = ()  # a variant is wrong only in a sentence with one of these
    on_pages_with: tuple[str, ...] = ()  # ... only on a page with one of these
    unless: tuple[str, ...] = ()  # ... and right in a sentence with one of these

    def is_wrong(self, sentence: str, page: str) -> bool:
        """Context is compared in lower case."""
        return (
            (not self.when or any(word.lower() in sentence for word in self.when))
            and (not self.on_pages_with or any(word.lower() in page for word in self.on_pages_with))
            and not any(word.lower() in sentence for word in self.unless)
        )


@dataclass(frozen=True, eq=False)
class Glossary:
    terms: dict[tuple[Kind, str], Term]  # by kind and preferred term
    words: tuple[str, ...]  # correctly spelt; a slip of one letter from these is a typo

    def synonyms(self) -> dict[str, str]:
        """The preferred term for each variant that means the same."""
        return {
            variant: preferred
            for (kind, preferred), term in self.terms.items()
            if kind in ("wording", "consistency", "typo")
            for variant in term.variants
        }

    def word_pairs(self) -> list[tuple[list[str], str]]:
        """The Chinese words for each English term, the preferred one first."""
        pairs = []
        for (kind, preferred), term in self.terms.items():
            if term.english and HAS_HAN.fullmatch(preferred):
                variants = term.variants if kind in ("wording", "consistency") else ()
                pairs.append(([preferred, *filter(HAS_HAN.fullmatch, variants)], term.english))
        return pairs

    def translations(self) -> dict[str, str]:
        """The preferred Chinese for each English term."""
        return {english: words[0] for words, english in self.word_pairs()}

    def terms_in(self, english: str) -> dict[str, str]:
        terms = self.translations().items()
        return {en: zh for en, zh in terms if re.search(rf"\b{re.escape(en)}", english, re.IGNORECASE)}

    @cached_property
    def chinese_words(self) -> frozenset[str]:
        """All that it names, as right or as wrong."""
        named = (word for (_, preferred), term in self.terms.items() for word in term.variants)
        own = (preferred for (kind, preferred) in self.terms if kind != "typo")
        return frozenset(word for word in (*named, *own, *self.words) if not word.isascii() and len(word) > 1)

    def under(self, other: Glossary) -> Glossary:
        """The other's entries replace these, and it has the last word on any word that it names."""
        named = {word for (_, preferred), term in other.terms.items() for word in term.variants}
        named |= {preferred for (_, preferred), term in other.terms.items() if term.variants} | {*other.words}
        kept = {
            key: replace(term, variants=tuple(word for word in term.variants if word not in named))
            for key, term in self.terms.items()
        }
        return Glossary(kept | other.terms, self.words + other.words)


def load_glossary(paths: Iterable[Path]) -> Glossary:
    glossary = _read(Path(__file__).with_name("deep-learning.toml"))
    for path in paths:
        glossary = glossary.under(_read(path))
    return glossary


@dataclass(frozen=True)
class _Header:
    version: int
    words: tuple[str, ...] = ()


def _read(path: Path) -> Glossary:
    file = Table.read(path)
    file.check_version(VERSION)
    kinds: tuple[Kind, ...] = get_args(Kind)
    header = file.record(_Header, *kinds)
    terms = {}
    for kind in kinds:
        table = file.table(kind)
        for preferred, entry in table.values.items():
            values = entry if isinstance(entry, dict) else {"variants": entry}
            term = terms[kind, preferred] = replace(table, values=values, name=preferred).record(Term)
            if not all(variant.strip() for variant in term.variants):
                raise table.error(preferred, Text("a variant is empty", "variants 中有空字符串"))
    return Glossary(terms, tuple(word.lower() for word in header.words if word))
