"""Where each language's pages are, and which are twins: those whose paths differ only in marks and suffix."""

from __future__ import annotations

import os
import posixpath
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from twindoc.project.files import shown
from twindoc.project.messages import OTHER, Language
from twindoc.readers import is_page
from twindoc.workspace.marks import USUAL, Marks
from twindoc.workspace.twins import Twins

ENDINGS: dict[Language, str] = {"zh": "_cn", "en": "_en"}

_FRONT_PAGES = ("index", "Overview", "overview", "README")
_USUAL_ENDINGS = ("", "_cn", "_en", "_CN", "_zh", ".zh", ".en", "_zh-CN")
_READMES = tuple(f"README{ending}" for ending in _USUAL_ENDINGS)
_USUAL_FOLDERS = (".", "source", "docs", "doc", "docs/source", "doc/source")


class Side(NamedTuple):
    name: str  # its path under the language's folder, without the file type
    file: Path | None  # None until somebody writes it


class Pair(NamedTuple):
    zh: Side
    en: Side

    def side(self, language: Language) -> Side:
        return self.zh if language == "zh" else self.en


def front_page(folder: str, pages: Container[str]) -> str | None:
    """The name of the page that stands for a folder."""
    names = [*(posixpath.join(folder, name) for name in _FRONT_PAGES), folder]
    candidates = (name + ending for name in names for ending in _USUAL_ENDINGS)
    return next((page for page in candidates if page in pages), None)


@dataclass(frozen=True)
class Layout:
    """One folder may hold both languages, and one language's folder may lie within the other's."""

    root: Path
    zh: Path
    en: Path
    marks: Marks = USUAL
    is_named: bool = False  # by the settings, so that its folders need no marks

    @classmethod
    def of(cls, folder: Path, marks: Marks = USUAL) -> Layout:
        for root in (folder / usual for usual in _USUAL_FOLDERS):
            if found := _language_folders(root, marks):
                return cls(root, found["zh"], found["en"], marks)
        return cls(folder, folder, folder, marks)

    @property
    def split(self) -> bool:
        return self.zh != self.en

    def folder(self, language: Language) -> Path:
        return self.zh if language == "zh" else self.en

    def folders(self) -> list[Path]:
        """Those that exist."""
        return sorted(filter(Path.is_dir, {self.zh, self.en}))

    def file_of(self, pair: Pair, language: Language) -> Path:
        """Where the page is, or would be."""
        name, file = pair.side(language)
        twin = pair.zh.file or pair.en.file
        return file or self.folder(language) / (name + (twin.suffix if twin else ".rst"))

    def pair_up(
        self, files: Iterable[Path], is_chinese: Callable[[Path], bool], domains: Iterable[str] = ()
    ) -> list[Pair]:
        """Every page, once. `is_chinese` decides where neither the folder nor the name does.

        Where Chinese catalogues, of these `domains`, translate the pages, `bert-zh` is a name like any other.
        """
        is_gettext = any(domain != "sphinx" for domain in domains)
        languages = {file: self._language(file, is_chinese, is_gettext) for file in files}
        chinese = sorted(self._side(file, "zh") for file in languages if languages[file] == "zh")
        english = {
            os.path.abspath(file): self._side(file, "en") for file in languages if languages[file] == "en"
        }
        root, pairs = os.path.abspath(self.root), []
        twins = Twins(self.marks, root, root, [(self.zh, self.en)] if self.is_named else ())
        for page in chinese:
            candidates = twins.english_for(os.path.abspath(str(page.file)))
            twin = next((file for file in candidates if file in english), None)
            pairs.append(Pair(page, english.pop(twin) if twin else self._unwritten(page, "en")))
        return pairs + [Pair(self._unwritten(page, "zh"), page) for page in sorted(english.values())]

    def _language(self, file: Path, is_chinese: Callable[[Path], bool], is_gettext: bool) -> Language:
        if self.split:
            is_in_inner_english = self.en.is_relative_to(self.zh) and file.is_relative_to(self.en)
            return "zh" if file.is_relative_to(self.zh) and not is_in_inner_english else "en"
        path, top = shown(file, self.root), os.path.basename(os.path.abspath(self.root))
        marked = self.marks.language_along(path)
        if is_gettext and self.marks.language_of(file.stem) == "zh":
            marked = self.marks.language_along(posixpath.dirname(path) + "/")
        if not marked and not self.marks.bare(top):  # one language's folder was named by itself
            marked = self.marks.language_of(top)
        return marked or ("zh" if is_chinese(file) else "en")

    def _side(self, file: Path, language: Language) -> Side:
        return Side(file.relative_to(self.folder(language)).as_posix().removesuffix(file.suffix), file)

    def _unwritten(self, twin: Side, language: Language) -> Side:
        if self.split:
            return Side(twin.name, None)
        return Side("/".join(self.marks.for_language(name, language) for name in twin.name.split("/")), None)


def _language_folders(root: Path, marks: Marks) -> dict[Language, Path] | None:
    """`zh_cn` and `en`, or `docs` and `docs_en`. One of the two need not exist yet."""
    _, folders, files = next(os.walk(root), (root, [], []))
    marked: dict[str, dict[Language, Path]] = defaultdict(dict)
    for name in sorted(folders):
        if language := marks.language_of(name):
            marked[marks.bare(name)].setdefault(language, root / name)
    pages = {Path(name).stem for name in files if is_page(Path(name))}
    if "" not in marked and (len(marked) != 1 or front_page("", pages) not in (None, *_READMES)):
        return None
    bare = min(marked)
    if len(marked[bare]) == 2:
        return marked[bare]
    ((language, folder),) = marked[bare].items()
    if bare in folders or (not bare and pages & {file.stem for file in folder.iterdir()}):
        return {language: folder, OTHER[language]: root / bare}
    if bare:
        return None
    return {language: folder, OTHER[language]: root / marks.for_language(folder.name, OTHER[language])}
