"""Finds the twins of one page without going through the whole project."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from twindoc.readers import PAGE_SUFFIXES
from twindoc.workspace.marks import Marks

_Listing = dict[str, list[str]]  # paths, by their names without mark or suffix


class Twins:
    """Reads each folder once, so it knows nothing of files that come later."""

    def __init__(
        self, marks: Marks, root: str, top: str = "", roots: Sequence[tuple[Path, Path]] = ()
    ) -> None:
        """`top` holds both languages, so its name and those above it say nothing."""
        self._marks, self._root, self._top = marks, os.path.join(root, ""), top
        self._roots = roots
        self._like, self._list = cache(self._find_like), cache(self._read_folder)

    def english_for(self, page: str) -> list[str]:
        """The files that may be the English of a page, given by its absolute path; the likeliest first."""
        folder = os.path.dirname(page)
        if english := _across(folder, self._roots):
            return self._pages_like(page, english)
        return _by_likelihood(page, self._pages_like(page, self._like(folder)), self._marks)

    def chinese_for(self, page: str) -> list[str]:
        """The files of which this one may be the English. They may lie above its language's folder."""
        folder = os.path.dirname(page)
        unmarked = os.sep.join(name for name in folder.split(os.sep) if not name or self._marks.bare(name))
        across = _across(folder, [(en, zh) for zh, en in self._roots])
        files = self._pages_like(page, self._like(folder) + self._like(unmarked) + across)
        return [file for file in dict.fromkeys(files) if page in self.english_for(file)]

    def _pages_like(self, page: str, folders: list[str]) -> list[str]:
        bare = self._marks.bare(os.path.splitext(os.path.basename(page))[0])
        files = (file for each in folders for file in self._list(each)[1].get(bare, ()))
        return [file for file in files if file != page]

    def _find_like(self, folder: str) -> list[str]:
        """The folders whose paths differ from this one's in their marks at most."""
        parent, name = os.path.split(folder)
        is_marked = any(map(self._marks.word_in, folder.split(os.sep)))
        if not name or folder == self._top or not (is_marked or folder.startswith(self._root)):
            found = [folder]
        elif bare := self._marks.bare(name):
            found = [folder, *(each for up in self._like(parent) for each in self._list(up)[0].get(bare, ()))]
        else:
            # A folder named for a language has the others beside it. With none, its parent holds the English.
            named = [each for each in self._like(parent) if not self._marks.bare(os.path.basename(each))]
            has_english = any(self._marks.language_of(os.path.basename(each)) == "en" for each in named)
            found = named if has_english else self._like(parent)
        of_languages = [each for up in found for each in self._list(up)[0].get("", ())]
        return list(dict.fromkeys(found + of_languages))

    def _read_folder(self, folder: str) -> tuple[_Listing, _Listing]:
        """Its folders, and its pages."""
        _, subfolders, files = next(os.walk(folder), (folder, [], []))
        pages = [name for name in files if name.lower().endswith(PAGE_SUFFIXES)]
        inner, own = defaultdict(list), defaultdict(list)
        for name in sorted(subfolders):
            inner[self._marks.bare(name)].append(os.path.join(folder, name))
        for name in sorted(pages):
            own[self._marks.bare(os.path.splitext(name)[0])].append(os.path.join(folder, name))
        return inner, own


def _across(folder: str, roots: Sequence[tuple[Path, Path]]) -> list[str]:
    """The same place under the second folder of each root whose first holds this one."""
    path = Path(folder)
    return [str(other / path.relative_to(own)) for own, other in roots if path.is_relative_to(own)]


def _by_likelihood(chinese: str, files: list[str], marks: Marks) -> list[str]:
    """Leaves out those marked as Chinese. One marked as English goes first, then one of the same format."""
    suffix, ranked = os.path.splitext(chinese)[1], []
    for file in files:
        shared = os.path.commonpath([chinese, file])
        language = marks.language_along(file.removeprefix(shared))
        if language != "zh":
            ranked.append((language != "en", not file.endswith(suffix), file))
    return [file for *_, file in sorted(ranked)]
