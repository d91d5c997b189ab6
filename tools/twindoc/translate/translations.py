"""The project's pages, each with what it declares and the English that it translates."""

from __future__ import annotations

import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from twindoc.api.record import Api, declared_module, read_apis
from twindoc.document import Document
from twindoc.library import Description
from twindoc.model.options import ModelOptions
from twindoc.project.discovery import discover
from twindoc.project.files import shown
from twindoc.project.messages import Language, Text, TwindocError
from twindoc.project.tables import read_stored, write_stored
from twindoc.readers import MARKUPS, PAGE_SUFFIXES, is_catalogue, is_page
from twindoc.readers.catalogue import sides_of
from twindoc.text.source import Source
from twindoc.translate.status.parts import Parts, docstring_parts, page_parts
from twindoc.translate.status.records import VERSION, Record
from twindoc.workspace.catalogues import catalogue_files, with_catalogues
from twindoc.workspace.including import included, only_includes_chinese
from twindoc.workspace.pairing import Layout, Pair
from twindoc.workspace.workspace import Workspace


@dataclass(frozen=True)
class TranslationOptions(ModelOptions):
    records: str = "accepted"  # the folder
    original: Literal["en", "zh", "both"] = "en"  # see `Settings.originals`
    fail_on_missing: bool = False
    ignore: tuple[str, ...] = ()  # patterns of names that need no page


class Translations:
    """All of a project's pairs of pages."""

    def __init__(self, workspace: Workspace, folder: Path | None = None) -> None:
        self.workspace, settings = workspace, workspace.settings
        self.options = settings.section("translations", TranslationOptions)
        self.layout = Layout.of((folder or settings.source).resolve(), settings.marks)
        self.records = settings.root / self.options.records
        self._is_whole = not folder or folder.resolve() == settings.root
        workspace.check_package()

    @cached_property
    def all(self) -> list[Translation]:
        """The settings' roots take their pages first. The rest pair by their marks, as the READMEs do."""
        workspace, settings = self.workspace, self.workspace.settings
        found: list[Translation] = []
        taken: set[Path] = set()
        for layout in (*(Layout(zh, zh, en, settings.marks, True) for zh, en in settings.roots), self.layout):
            files = set(discover(layout.folders(), PAGE_SUFFIXES, settings.exclude)) - taken
            pages = sorted(file for file in files if "_templates" not in shown(file, layout.root).split("/"))
            taken.update(pages)
            pairs = layout.pair_up(
                pages,
                lambda file: workspace.is_chinese(file) or only_includes_chinese(workspace, file),
                catalogue_files(settings, "zh"),
            )
            groups = {pair: [] for pair in pairs} if layout.is_named else with_catalogues(pairs, settings)
            for pair, more in groups.items():
                found.append(Translation(workspace, self.records, layout, pair, more))
        if self._is_whole:
            top = Layout(settings.root, settings.root, settings.root)
            readmes = discover(filter(is_page, top.root.glob("README*")), PAGE_SUFFIXES, settings.exclude)
            pairs = top.pair_up(set(readmes) - taken, workspace.is_chinese)
            complete = (pair for pair in pairs if pair.zh.file and pair.en.file)
            found += [Translation(workspace, self.records, top, pair, ()) for pair in complete]
        return found

    def under(self, paths: Sequence[Path]) -> list[Translation]:
        """Those with a page at or below any of the paths; with no path, all."""
        if self.all and not paths:
            return self.all
        found = []
        for path in paths or [self.layout.root]:
            if not (here := [each for each in self.all if each.is_under(path.resolve())]):
                raise TwindocError(Text(f"{shown(path)}: no page here", f"{shown(path)}：这里没有页面"))
            found += here
        return list(dict.fromkeys(found))


@dataclass(eq=False)
class Translation:
    """One pair of pages, either of which may not exist."""

    workspace: Workspace
    records: Path  # the folder
    layout: Layout
    pair: Pair
    more_english: Sequence[Path]  # further pages that one catalogue translates

    @property
    def catalogues(self) -> list[Source]:
        return [self.workspace.source(file) for _, file in self.pair if file and is_catalogue(file)]

    def is_under(self, path: Path) -> bool:
        return any(side.file and side.file.is_relative_to(path) for side in self.pair)

    # Not kept: parsed pages would add up on a large site, and the workspace has the latest ones.
    @property
    def chinese(self) -> Document | None:
        return self.page("zh")

    @property
    def twin(self) -> Document | None:
        return self.page("en")

    def file(self, language: Language) -> Path:
        """Where it is, or would be."""
        return self.layout.file_of(self.pair, language)

    def page(self, language: Language) -> Document | None:
        file = self.pair.side(language).file
        return self.workspace.page(file) if file and not is_catalogue(file) else None

    def text(self, language: Language) -> str:
        """Of a page in reST or Markdown, however it was saved."""
        file = self.pair.side(language).file
        return "\n".join(self.workspace.source(file).lines) if file and file.suffix.lower() in MARKUPS else ""

    @property
    def record_file(self) -> Path:
        page = os.path.relpath(self.file("zh").resolve(), self.workspace.settings.root)
        relative = Path(page.removesuffix(".rst") + ".toml")
        return self.records.joinpath(*("__" if part == ".." else part for part in relative.parts))

    def read_record(self) -> Record | None:
        file = self.record_file
        return read_stored(file, Record, VERSION) if file.exists() else None

    def write_record(self, record: Record) -> None:
        remark = f"Written by `twindoc {'translate' if record.drafted else 'accept'}`."
        write_stored(self.record_file, remark, record)

    def chinese_checksum(self) -> str:
        chinese = self.workspace.source(self.file("zh"))
        text = " ".join(sides_of(chinese, "zh")) if is_catalogue(chinese.path) else chinese.text
        return f"{zlib.crc32(' '.join(text.split()).encode(errors='replace')):08x}"

    @property
    def apis(self) -> list[Api]:
        page = self.chinese or self.twin
        return read_apis(page, self.workspace.style) if page else []

    @cached_property
    def names(self) -> list[str]:
        """Of what the page is about, without the members."""
        with suppress(TwindocError):  # whoever reads the page reports why it cannot be read
            return [api.name for api in self.apis if not api.owner]
        return []

    def parts(self, language: Language) -> Parts:
        """The Chinese has none unless it is an original."""
        if language == "en":
            return self.english
        page = self.chinese if "zh" in self.workspace.settings.originals else None
        return page_parts(page) if page else {}

    @cached_property
    def modules(self) -> list[str]:
        """The one that it declares, if its English is generated."""
        module = declared_module(self.chinese) if self.chinese and not self.pair.en.file else None
        return [module.text] if module and self.workspace.describe(module.text) else []

    def has_english(self) -> bool:
        return bool(self.pair.en.file or self.out_of_reach() or self.english)

    @cached_property
    def english(self) -> Parts:
        """All that the Chinese translates."""
        parts = self.english_of_pages()
        twins = list(filter(None, [self.twin, *map(self.workspace.page, self.more_english)]))
        for page in (*twins[1:], *(part for twin in twins for part in included(self.workspace, twin))):
            parts |= {f"{page.source.path.name}: {name}": text for name, text in page_parts(page).items()}
        for catalogue in self.catalogues:
            if entries := "\n".join(sides_of(catalogue, "en")):
                parts[catalogue.path.name] = entries
        return parts

    def english_of_pages(self) -> Parts:
        """The twin page, and each docstring that stands for words which it does not hold itself."""
        parts = page_parts(self.twin) if self.twin else {}
        for name in self.docstring_names():
            if isinstance(description := self.workspace.describe(name), Description):
                parts |= docstring_parts(description)
        return parts

    def docstring_names(self) -> list[str]:
        """Of the objects whose docstrings hold some of its English."""
        own = {api.name for api in read_apis(self.twin, self.workspace.style)} if self.twin else set()
        copied = [copy.name for copy in self.twin.copies if copy.part == "text"] if self.twin else []
        return [*copied, *self.modules, *(api.name for api in self.apis if api.name not in own)]

    def out_of_reach(self) -> Text | None:
        """Why some of its English cannot be read."""
        if self.workspace.settings.package or not (names := self.docstring_names()):
            return None
        return Text(
            f"the English of {names[0]} is its docstring: name the package with --package",
            f"{names[0]} 的英文在文档字符串中，请用 --package 指定包名",
        )
