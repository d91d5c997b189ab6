"""Where a new page belongs: beside the pages of its nearest neighbours, and named as they are."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path, PurePosixPath

from twindoc.api.style import UPPER
from twindoc.translate.translations import Translations
from twindoc.workspace.pairing import ENDINGS, front_page


class Places:
    def __init__(self, translations: Translations) -> None:
        self._layout = translations.layout
        pages = [
            (each.names[0], each.pair.zh.name)
            for each in translations.all
            if each.pair.zh.file and each.names
        ]
        self._by_module = {tuple(name.split(".")[:-1]): (name, PurePosixPath(page)) for name, page in pages}
        self._names = {each.pair.zh.name for each in translations.all}
        self._taken = {each.pair.zh.name.lower(): next(iter(each.names), "") for each in translations.all}

    def has_module_page(self, module: str) -> bool:
        """Any front page of its folder counts."""
        stem, ending = self._module_stem(module)
        folder = stem.removesuffix("index").removesuffix("/")
        return stem + ending in self._names or front_page(folder, self._names) is not None

    def pair_for(self, name: str, is_module: bool = False) -> tuple[Path, Path]:
        """The Chinese file, then the English."""
        stem, ending = self._module_stem(name) if is_module else self._stem(name)
        holder = self._taken.setdefault((stem + ending).lower(), name)
        if holder != name and holder.lower() == name.lower():  # some file systems ignore case
            stem += UPPER
        english = stem + (ENDINGS["en"] if ending or not self._layout.split else "")
        return self._layout.folder("zh") / f"{stem}{ending}.rst", self._layout.folder("en") / f"{english}.rst"

    def _module_stem(self, module: str) -> tuple[str, str]:
        stem, ending = self._stem(f"{module}.index")
        return stem.removesuffix(".index"), ending  # where pages are named in full

    def _stem(self, name: str) -> tuple[str, str]:
        *module, short = name.split(".")
        if not self._by_module:
            return "/".join([*module, short]), "" if self._layout.split else ENDINGS["zh"]
        nearest = max(self._by_module, key=lambda other: (_shared(other, module), -len(other)))
        neighbour, page = self._by_module[nearest]
        ending = ENDINGS["zh"] if page.name.endswith(ENDINGS["zh"]) else ""
        if page.name.startswith(neighbour):  # named in full, as in lib.nn.Linear.rst
            return str(page.with_name(name)), ending
        # The folders that mirror the neighbour's modules give way to those of the new page.
        folders, mirrored = list(page.parent.parts), list(nearest)
        while folders and mirrored and folders[-1] == mirrored[-1]:
            folders.pop(), mirrored.pop()
        return "/".join([*folders, *module[len(mirrored) :], short]), ending


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))
