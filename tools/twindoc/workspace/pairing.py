"""Which file is a page's twin: `zh/x.rst` with `en/x.rst`, `x_cn.rst` with `x_en.rst` or `x.rst`."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from twindoc.project.messages import LANGUAGES, Language

ENDINGS: dict[Language, str] = {"zh": "_cn", "en": "_en"}

_FRONT_PAGES = ("index", "Overview", "overview", "README")
_USUAL_FOLDERS = (".", "source", "docs", "doc", "docs/source", "doc/source")


class Side(NamedTuple):
    name: str  # its path under the language's folder, without the file type
    file: Path | None  # None until somebody writes it


class Pair(NamedTuple):
    zh: Side
    en: Side

    def side(self, language: Language) -> Side:
        return self.zh if language == "zh" else self.en


def english_candidates(chinese: str) -> Iterator[str]:
    """Where the English of a Chinese page may be, the likeliest first. Every pairing goes by this.

    Lint asks it for every page on every run, so it works on strings: pathlib takes ten times as long.
    """
    *folders, name = chinese.split(os.sep)
    stem, suffix = os.path.splitext(name)
    bare = stem.removesuffix(ENDINGS["zh"])
    names = dict.fromkeys(each + suffix for each in (stem, bare + ENDINGS["en"], bare))
    for depth in reversed(range(len(folders))):
        if folders[depth] == "zh":
            yield from (os.sep.join([*folders[:depth], "en", *folders[depth + 1 :], each]) for each in names)
    yield from (os.sep.join([*folders, each]) for each in names if each != name)


def is_first_pairing(chinese: Path, english: Path) -> bool:
    """Did the first edition of the baseline know these two as twins?"""
    by_folder = "zh" in chinese.absolute().parts and "en" in english.parts
    return english.suffix == ".rst" and (
        by_folder or (chinese.stem.endswith("_cn") and english.stem.endswith("_en"))
    )


def front_page(folder: str, pages: Container[str]) -> str | None:
    """The name of the page that stands for a folder."""
    names = [*(posixpath.join(folder, name) for name in _FRONT_PAGES), folder]
    candidates = (name + ending for name in names for ending in ("", *ENDINGS.values()))
    return next((page for page in candidates if page in pages), None)


def without_ending(stem: str) -> str:
    language = _language_by_name(stem)
    return stem.removesuffix(ENDINGS[language]) if language else stem


def _language_by_name(stem: str) -> Language | None:
    return next((language for language in LANGUAGES if stem.endswith(ENDINGS[language])), None)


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

    def folders(self) -> list[Path]:
        """Those that exist."""
        return sorted(filter(Path.is_dir, {self.folder(language) for language in LANGUAGES}))

    def file_of(self, pair: Pair, language: Language) -> Path:
        """Where the page is, or would be."""
        name, file = pair.side(language)
        twin = pair.zh.file or pair.en.file
        return file or self.folder(language) / (name + (twin.suffix if twin else ".rst"))

    def pair_up(self, files: Iterable[Path], is_chinese: Callable[[Path], bool]) -> list[Pair]:
        """Every page, once. `is_chinese` decides where neither the folder nor the name does."""
        chinese, english = [], {}
        for file in files:
            if self._language(file, is_chinese) == "zh":
                chinese.append(self._side(file, "zh"))
            else:
                english[str(file)] = self._side(file, "en")
        pairs = []
        for page in sorted(chinese):
            twin = next((each for each in english_candidates(str(page.file)) if each in english), None)
            pairs.append(Pair(page, english.pop(twin) if twin else self._unwritten(page, "zh", "en")))
        return pairs + [Pair(self._unwritten(page, "en", "zh"), page) for page in english.values()]

    def _language(self, file: Path, is_chinese: Callable[[Path], bool]) -> Language:
        if self.split:
            return "zh" if file.is_relative_to(self.folder("zh")) else "en"
        return _language_by_name(file.stem) or ("zh" if is_chinese(file) else "en")

    def _side(self, file: Path, language: Language) -> Side:
        return Side(file.relative_to(self.folder(language)).as_posix().removesuffix(file.suffix), file)

    def _unwritten(self, page: Side, language: Language, other: Language) -> Side:
        if self.split or not page.name.endswith(ENDINGS[language]):
            return Side(page.name, None)
        return Side(page.name.removesuffix(ENDINGS[language]) + ENDINGS[other], None)
