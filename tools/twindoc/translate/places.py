"""Where a new page belongs: beside the pages of its nearest neighbours, and named as they are."""

from pathlib import Path, PurePosixPath
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from twindoc.api.style import UPPER
from twindoc.translate.translations import Translations
from twindoc.workspace.pairing import ENDINGS, front_page


class _Place(NamedTuple):
    stem: str  # under the language's folder
    zh: str  # the mark that ends the Chinese name, such as _cn
    en: str


class Places:
    def __init__(self, translations: Translations) -> None:
        self._layout = translations.layout
        pages = [(each.names[0], each.pair) for each in translations.all if each.pair.zh.file and each.names]
        self._by_module = {tuple(name.split(".")[:-1]): (name, pair) for name, pair in pages}
        self._names = {each.pair.zh.name for each in translations.all}
        self._taken = {each.pair.zh.name.lower(): next(iter(each.names), "") for each in translations.all}

    def has_module_page(self, module: str) -> bool:
        """Any front page of its folder counts."""
        stem, ending, _ = self._module_place(module)
        folder = stem.removesuffix("index").removesuffix("/")
        return stem + ending in self._names or front_page(folder, self._names) is not None

    def pair_for(self, name: str, is_module: bool = False) -> tuple[Path, Path]:
        """The Chinese file, then the English."""
        stem, zh, en = self._module_place(name) if is_module else self._place(name)
        holder = self._taken.setdefault((stem + zh).lower(), name)
        if holder != name and holder.lower() == name.lower():  # some file systems ignore case
            stem += UPPER
        *folders, last = stem.split("/")
        english = "/".join([*(self._layout.marks.for_language(each, "en") for each in folders), last])
        if self._layout.split:
            english = stem
        elif english + en == stem + zh:
            en = ENDINGS["en"]
        return self._layout.zh / f"{stem}{zh}.rst", self._layout.en / f"{english}{en}.rst"

    def _module_place(self, module: str) -> _Place:
        place = self._place(f"{module}.index")
        return place._replace(stem=place.stem.removesuffix(".index"))  # where pages are named in full

    def _place(self, name: str) -> _Place:
        *module, short = name.split(".")
        if not self._by_module:
            endings = ("", "") if self._layout.split else (ENDINGS["zh"], ENDINGS["en"])
            return _Place("/".join([*module, short]), *endings)
        nearest = max(self._by_module, key=lambda other: (Prefix.similarity(other, module), -len(other)))
        neighbour, pair = self._by_module[nearest]
        page, (zh, en) = PurePosixPath(pair.zh.name), (self._ending(side.name) for side in pair)
        if page.name.startswith(neighbour):  # named in full, as in lib.nn.Linear.rst
            return _Place(str(page.with_name(name)), zh, en)
        # The folders that mirror the neighbour's modules give way to those of the new page.
        folders, mirrored = list(page.parent.parts), list(nearest)
        while folders and mirrored and folders[-1] == mirrored[-1]:
            folders.pop(), mirrored.pop()
        return _Place("/".join([*folders, *module[len(mirrored) :], short]), zh, en)

    def _ending(self, page: str) -> str:
        name = PurePosixPath(page).name
        return name.removeprefix(self._layout.marks.bare(name) or name)
