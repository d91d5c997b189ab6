"""Phrases that every API reference has, so that a project with no page yet need not translate them."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from twindoc.glossary import Glossary
from twindoc.project.tables import Table
from twindoc.translate.memory.slots import SLOT, Pattern

Words = tuple[str, ...]

_TOKEN = re.compile(r"'s\b|[<>=!]=|[§\w-]+|\S")
_SPELT_OUT = {"n't": " not", "can not": "cannot", "|": "/", "\\ ": " "}
_ONE_OR_MANY = re.compile(r"\b(\w+) or \1s\b", re.IGNORECASE)  # which would be one Chinese word twice
_SIGNS = ("<", "<=", ">", ">=", "=", "==", "!=", "+")
_TYPE_NAMES = ("int", "float", "double", "bool", "str", "complex", "list", "tuple")
_CONSTANTS = ("None", "True", "False")
_LONGEST, _LONGEST_TERM = 50, 4  # words in a sentence, and in an entry of words.toml
_NEEDLESS_SPACE = re.compile(r"(?<![!-~›]) +| +(?![!-~§‹])")


@dataclass(eq=False)
class _Item:
    """One of a rule, with those after it."""

    table: str  # empty if it is a word
    words: frozenset[str]
    is_optional: bool
    longest: int  # in words
    next: _Item | None

    def __post_init__(self) -> None:
        # What the rest of the rule takes at least, by which most rules are ruled out at a glance.
        own = [] if self.is_optional else [self.words]
        self.needed: list[frozenset[str]] = own + (self.next.needed if self.next else [])
        self.anchors = list(filter(None, self.needed))


class Stock:
    """Translates by grammar.toml and words.toml, and only what they cover to the last word."""

    def __init__(self, glossary: Glossary) -> None:
        words = _data("words.toml")
        preferred = glossary.synonyms()
        nouns = {en: preferred.get(zh, zh) for en, zh in words["nouns"].items()}
        nouns |= {en: zh for en, zh in glossary.translations().items() if en in nouns}
        self._nouns = {_with_s(en): zh for en, zh in nouns.items()} | nouns
        self._words: dict[str, Mapping[str, str]] = {
            "NOUN": self._nouns,
            "ADJECTIVE": words["adjectives"],
            "MODIFIER_WORD": nouns | words["adjectives"],  # a plural would be a verb, or end its phrase
            **_conjugated(words["verbs"], words["participles"], "DO DOES DONE DOING"),
            **_conjugated(words["placing"], words["participles"], "PUT PUTS PUT_DONE PUTTING"),
        }
        grammar = _data("grammar.toml")
        self._rules = _rules(grammar)
        phrases = (english for table in (grammar | self._words).values() for english in table)
        self._known = {*re.split("[ |?]+", " ".join(phrases)), *_SIGNS, *_TYPE_NAMES}
        self._singles: dict[str, Callable[[str], object]] = {
            "VALUE": lambda word: SLOT.match(word) or word in _CONSTANTS,
            "DTYPES": lambda word: word.startswith("§d"),
            "NUMBER": lambda word: word.startswith("§n"),
            "NAME": lambda word: word.startswith(("§v", "§d")),
            "CONSTANT": lambda word: word.startswith("§c"),
            "TYPE_NAME": lambda word: word in _TYPE_NAMES or word.startswith("§d"),
            "PROPER": str.istitle,
            "SIGN": _SIGNS.__contains__,
            "WORD": lambda word: SLOT.match(word) or word in self._nouns,
        }
        self._read = lru_cache(maxsize=50_000)(self._read_afresh)

    def template(self, pattern: Pattern) -> str | None:
        words = self._words_of(pattern)
        if self._read("VP", words) and self._read("NP", words):  # as in "Update weights"
            return None
        return self._read("SENTENCE", words)

    def tail(self, pattern: Pattern) -> str | None:
        """Only what may end another sentence."""
        return self._read("TAIL", self._words_of(pattern))

    def _words_of(self, pattern: Pattern) -> Words:
        """In lower case, but for names. Empty if any is unknown."""
        text, words = pattern.text.rstrip(" .。:;,"), []
        if _ONE_OR_MANY.search(text):
            return ()
        for short, long in _SPELT_OUT.items():
            text = text.replace(short, long)
        for word in _TOKEN.findall(text):
            if slot := SLOT.fullmatch(word):
                words.append(f"§c{slot[1]}" if list(pattern.values)[int(slot[1])] in _CONSTANTS else word)
            elif word in ("true", "false"):
                words.append(word.title())
            elif word.lower() in self._known:
                words.append(word.lower())
            elif words and word.istitle():
                words.append(word)
            else:
                return ()
        return tuple(words) if len(words) <= _LONGEST else ()

    def _read_afresh(self, table: str, words: Words) -> str | None:
        if table in self._words:
            return self._words[table].get(" ".join(words))
        if table in self._singles:
            return words[0] if len(words) == 1 and self._singles[table](words[0]) else None
        for first, chinese in self._rules[table] if words else ():
            if (parts := self._fit(first, words)) is not None:
                spaced = chinese.format(*(f" {part} " for part in parts))
                return _NEEDLESS_SPACE.sub("", re.sub(r"(‹) | (›)| +", _closed_up, spaced))
        return None

    def _fit(self, item: _Item | None, words: Words) -> list[str] | None:
        """The Chinese of each table in the rest of a rule, if that covers the words."""
        if item is None:
            return None if words else []
        if item.words:
            found = self._fit(item.next, words[1:]) if words and words[0] in item.words else None
            return self._fit(item.next, words) if found is None and item.is_optional else found
        for anchor in item.anchors:
            if anchor.isdisjoint(words):
                return None
        room = len(words) - (len(item.next.needed) if item.next else 0)
        for end in range(1 if item.next else max(1, room), min(room, item.longest) + 1):
            if (
                item.next
                and item.next.words
                and not item.next.is_optional
                and words[end] not in item.next.words
            ):
                continue
            own = self._read(item.table, words[:end])
            if own is not None and (others := self._fit(item.next, words[end:])) is not None:
                return [own, *others]
        others = self._fit(item.next, words) if item.is_optional else None
        return None if others is None else ["", *others]


def _closed_up(match: re.Match[str]) -> str:
    return match[1] or match[2] or " "


def _data(name: str) -> dict[str, Any]:
    return Table.read(Path(__file__).with_name(name)).values


def _rules(grammar: Mapping[str, Mapping[str, str]]) -> dict[str, list[tuple[_Item | None, str]]]:
    """By table, each rule's first item and its Chinese."""

    @cache
    def longest(table: str) -> int:
        lengths = (len(rule.split()) if rule == rule.lower() else _LONGEST for rule in grammar.get(table, ()))
        return max(lengths, default=_LONGEST_TERM)

    def first(rule: str) -> _Item | None:
        item = None
        for written in reversed(rule.split()):
            name = written.removesuffix("?")
            table, words = (name, []) if name.isupper() else ("", name.split("|"))
            item = _Item(table, frozenset(words), name != written, longest(table), item)
        return item

    return {table: [(first(en), zh) for en, zh in rules.items()] for table, rules in grammar.items()}


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "ch", "sh")) else f"{word}s"


def _conjugated(verbs: dict[str, str], participles: dict[str, str], names: str) -> dict[str, dict[str, str]]:
    """Four tables, as for use, uses, used and using. Misspelt forms are among them, which does no harm."""
    does = {_with_s(verb): zh for verb, zh in verbs.items()}
    done = {form: verbs[verb] for form, verb in participles.items() if verb in verbs}
    doing = {}
    for verb, zh in verbs.items():
        for stem in (verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb)):
            done[f"{stem}ed"] = doing[f"{stem}ing"] = zh
    return dict(zip(names.split(), (verbs, does, done, doing), strict=True))
