"""Adds a new page to the toctree that lists its siblings."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from twindoc.document import Block, Kind
from twindoc.project.files import read_source
from twindoc.project.messages import Language, TwindocError
from twindoc.readers import PAGE_SUFFIXES, read
from twindoc.text.lines import Line
from twindoc.text.source import Edit, Source, Span
from twindoc.translate.translations import Translations
from twindoc.workspace.marks import USUAL
from twindoc.workspace.saving import save

_CAPTIONED = re.compile(r".*<(.+)>")


class _Toctree(NamedTuple):
    source: Source
    block: Block
    entries: dict[Path, Line]  # by the page, without its file type


class Navigation:
    """One language's toctrees. A page that none lists appears under its folder."""

    def __init__(self, translations: Translations, language: Language) -> None:
        self._root = translations.layout.folder(language)
        pages = {file: each for each in translations.all if (file := each.pair.side(language).file)}
        self._api_pages = {page.with_suffix("") for page, each in pages.items() if each.names}
        self._toctrees = {page: list(self._read(page)) for page in pages}

    def _read(self, page: Path) -> Iterator[_Toctree]:
        with suppress(TwindocError):  # lint reports a page that cannot be read
            source = read_source(page)
            for block in read(source)[0].all(Kind.TOCTREE) if "toctree" in source.text else ():
                lines = (line.strip() for line in block.body)
                listed = (line for line in lines if line.text and not line.text.startswith(":"))
                yield _Toctree(source, block, {self._target(page, line.text): line for line in listed})

    def _target(self, index: Path, entry: str) -> Path:
        name = _CAPTIONED.sub(r"\1", entry)
        path = Path(os.path.normpath(self._root / name[1:] if name.startswith("/") else index.parent / name))
        return path.with_suffix("") if path.suffix in PAGE_SUFFIXES else path

    def add(self, page: Path) -> Path | None:
        """Gives the index that was edited."""
        name = page.with_suffix("")
        toctrees = [tree for trees in self._toctrees.values() for tree in trees]
        toctrees.sort(key=lambda tree: -len(tree.source.path.parts))
        edited = None if any(_lists(tree, name) for tree in toctrees) else self._enter(name, toctrees)
        self._api_pages.add(name)
        for each in filter(None, (page, edited)):
            self._toctrees[each] = list(self._read(each))
        return edited

    def _enter(self, name: Path, toctrees: list[_Toctree]) -> Path | None:
        """After its last sibling; failing that, in a toctree above it that waits for its first entry."""
        for tree in toctrees:
            for entry, line in reversed(tree.entries.items()):
                if entry in self._api_pages and _level(entry) == _level(name):
                    return _insert(tree, name, line)
        for tree in toctrees:
            if not tree.entries and name.is_relative_to(tree.source.path.parent):
                return _insert(tree, name, None)
        return None


def _level(name: Path) -> Path:
    """A folder's own page stands beside the pages of the folder above."""
    return name.parent.parent if USUAL.bare(name.name) == "index" else name.parent


def _lists(tree: _Toctree, name: Path) -> bool:
    from sphinx.util.matching import patmatch

    is_glob = any(line.text.strip().startswith((":glob:", "glob:")) for line in tree.block.lines)
    patterns = tree.entries if is_glob else ()
    return name in tree.entries or any(patmatch(name.as_posix(), each.as_posix()) for each in patterns)


def _insert(tree: _Toctree, name: Path, after: Line | None) -> Path:
    source = tree.source
    entry = Path(os.path.relpath(name, source.path.parent)).as_posix()
    head, *rest = (line for line in tree.block.lines if line.text)
    is_fenced = bool(rest) and set(rest[-1].text.strip()) < set("`~:")
    start, end = source.line_at((after or [head, *rest][-2 if is_fenced else -1]).start)
    newline = source.line_end(end)
    if after:
        text = f"{newline}{source.text[start : after.start]}{entry}"
    else:
        margin = Line.at(source.text[start:end], 0).indent + (0 if rest else 4)
        text = f"{newline * 2}{' ' * margin}{entry}"
    save(source.edited([Edit(Span(end, end), text)]), source)
    return source.path
