"""The project's pages, each with what it declares and the English that it translates."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from twindoc.api.pairing import Layout, Pair
from twindoc.api.record import Api, read_apis
from twindoc.api.style import Style
from twindoc.library import Description, Library
from twindoc.pages.copies import copies
from twindoc.pages.model import Page
from twindoc.pages.parser import parse
from twindoc.project.files import shown
from twindoc.project.language import Text, TwindocError
from twindoc.project.settings import Settings
from twindoc.project.source import Source
from twindoc.translate.parts import Parts, docstring_parts, page_parts
from twindoc.translate.records import Records


@dataclass(frozen=True)
class Options:
    records: str = "accepted"  # the folder
    fail_on_missing: bool = False
    ignore: tuple[str, ...] = ()  # patterns of names that need no page


class Project:
    def __init__(self, settings: Settings, library: Library, folder: Path | None = None) -> None:
        self.settings, self.library = settings, library
        self.options = settings.section("translations", Options)
        self.style = settings.section("style", Style)
        self.layout = Layout.of((folder or settings.source).resolve())
        self.records = Records(settings.root, settings.root / self.options.records)
        if settings.package:
            library.describe(settings.package)  # one clear error if it does not import

    @cached_property
    def translations(self) -> list[Translation]:
        return [Translation(self, pair) for pair in self.layout.pairs(self.settings.exclude)]

    def under(self, paths: Sequence[Path]) -> list[Translation]:
        """Those with a page at or below any of the paths."""
        found = []
        for path in paths:
            if not (here := [each for each in self.translations if each.is_under(path.resolve())]):
                raise TwindocError(Text(f"{shown(path)}: no page here", f"{shown(path)}：这里没有页面"))
            found += here
        return list(dict.fromkeys(found))

    def describe(self, name: str) -> Description | Text | None:
        """The object, or why there is none; None for a name that is not the package's."""
        package = self.settings.package
        return self.library.look_up(name) if package and f"{name}.".startswith(f"{package}.") else None


class Translation:
    """One pair of pages, either of which may not exist."""

    def __init__(self, project: Project, pair: Pair) -> None:
        self.project, self.pair = project, pair

    def is_under(self, path: Path) -> bool:
        return any(side.file and side.file.is_relative_to(path) for side in self.pair)

    @cached_property
    def chinese(self) -> Page | None:
        return parse(Source.read(self.pair.zh.file)) if self.pair.zh.file else None

    @cached_property
    def twin(self) -> Page | None:
        return parse(Source.read(self.pair.en.file)) if self.pair.en.file else None

    @cached_property
    def apis(self) -> list[Api]:
        page = self.chinese or self.twin
        return read_apis(page, self.project.style) if page else []

    @cached_property
    def names(self) -> list[str]:
        """Of what the page is about, without the members."""
        return [api.name for api in self.apis if not api.owner]

    def forget(self) -> None:
        """Let go of the parsed pages, which would add up on a large site; the names stay."""
        for name in ("chinese", "twin", "apis"):
            vars(self).pop(name, None)

    def english(self) -> Parts:
        """The twin page, and each docstring that stands for words which it does not hold itself."""
        parts = page_parts(self.twin) if self.twin else {}
        own = {api.name for api in read_apis(self.twin, self.project.style)} if self.twin else set()
        copied = [copy.name for copy in copies(self.twin) if copy.part == "text"] if self.twin else []
        for name in (*copied, *(api.name for api in self.apis if api.name not in own)):
            if isinstance(description := self.project.describe(name), Description):
                parts |= docstring_parts(description)
            elif description is None and self.project.settings.package is None:
                raise TwindocError(
                    Text(
                        f"the English of {name} is its docstring: name the package with --package",
                        f"{name} 的英文在文档字符串中，请用 --package 指定包名",
                    )
                )
        return parts
