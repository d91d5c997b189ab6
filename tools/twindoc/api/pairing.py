"""Which file is a page's twin: `zh/x.rst` with `en/x.rst`, `x_cn.rst` with `x_en.rst`."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from twindoc.pages.parser import parse
from twindoc.pages.prose import HAS_HAN
from twindoc.project.files import discover
from twindoc.project.language import LANGUAGES, Language, TwindocError
from twindoc.project.source import Source

OTHER: dict[Language, Language] = {"zh": "en", "en": "zh"}
ENDINGS: dict[Language, str] = {"zh": "_cn", "en": "_en"}

_USUAL_FOLDERS = (".", "source", "docs", "doc", "docs/source", "doc/source")


class Side(NamedTuple):
    name: str  # its path under the language's folder, without the file type
    file: Path | None  # None until somebody writes it


class Pair(NamedTuple):
    zh: Side
    en: Side

    def side(self, language: Language) -> Side:
        return self.zh if language == "zh" else self.en


@dataclass(frozen=True)
class Layout:
    """Where each language's pages are. One folder may hold both."""

    root: Path
    split: bool  # into root/zh and root/en

    @classmethod
    def of(cls, folder: Path) -> Layout:
        for root in (folder / usual for usual in _USUAL_FOLDERS):
            if any((root / language).is_dir() for language in LANGUAGES):
                return cls(root, split=True)
        return cls(folder, split=False)

    def folder(self, language: Language) -> Path:
        return self.root / language if self.split else self.root

    def pairs(self, exclude: Collection[str] = (), suffixes: Collection[str] = (".rst",)) -> list[Pair]:
        """Every page, once. At least one side of each pair has a file."""
        folders = {self.folder(language) for language in LANGUAGES}
        return self.pair_up(discover(sorted(filter(Path.is_dir, folders)), suffixes, exclude))

    def pair_up(self, files: Iterable[Path]) -> list[Pair]:
        pages: dict[Language, dict[str, Path]] = {"zh": {}, "en": {}}
        for file in files:
            name = file.relative_to(self.root).as_posix().removesuffix(file.suffix)
            if self.split:
                folder, _, name = name.partition("/")
                pages["zh" if folder == "zh" else "en"][name] = file
            else:
                pages[_language_by_name(name) or _language_by_content(file)][name] = file

        pairs = []
        alone = dict(pages["en"])
        for name, file in sorted(pages["zh"].items()):
            names = self._twin_names(name, "zh")
            twin = next((twin for twin in names if twin in alone), names[0])
            pairs.append(Pair(Side(name, file), Side(twin, alone.pop(twin, None))))
        pairs += [Pair(Side(self._twin_names(n, "en")[0], None), Side(n, file)) for n, file in alone.items()]
        return pairs

    def _twin_names(self, name: str, language: Language) -> list[str]:
        """The first is what a new twin is called."""
        stem = name.removesuffix(ENDINGS[language])
        swapped = stem + ENDINGS[OTHER[language]]
        return [name, swapped] if self.split or stem == name else [swapped, stem]


def twin_file(file: Path | str) -> Path | None:
    """The twin of a page that was named by itself, if there is one on disk.

    Lint asks this for every page on every run, so it works on strings: pathlib takes ten times as long.
    """
    *parts, name = os.path.abspath(file).split(os.sep)
    stem, suffix = os.path.splitext(name)
    names = [name]
    if language := _language_by_name(stem):
        names.append(stem.removesuffix(ENDINGS[language]) + ENDINGS[OTHER[language]] + suffix)
    candidates = [
        [*parts[:depth], OTHER[language], *parts[depth + 1 :], twin]
        for depth in reversed(range(len(parts)))
        for language in LANGUAGES
        if parts[depth] == language
        for twin in names
    ]
    paths = map(os.sep.join, [*candidates, *([*parts, twin] for twin in names[1:])])
    return next((Path(path) for path in paths if os.path.isfile(path)), None)


def _language_by_name(name: str) -> Language | None:
    return next((language for language in LANGUAGES if name.endswith(ENDINGS[language])), None)


def _language_by_content(file: Path) -> Language:
    try:
        source = Source.read(file)
        han = sum(map(len, HAS_HAN.findall(source.text)))
        # Only a doubtful page is worth parsing.
        plainly = han > len(re.findall("[A-Za-z]{2,}", source.text))
        return "zh" if plainly or (han and parse(source).is_chinese) else "en"
    except TwindocError:  # whoever reads the page reports why it cannot be read
        return "zh"
